// A scene file's [study] table.
#pragma once

#include "engine/formats/toml/table.h"
#include "engine/formats/toml/table_text.h"

namespace gnomon::scene_file {

/// Reads `from` and `to`. A date without a year takes that of the file's placed sun, so read the lights first.
void read_study_days(Table& table, FileSettings& stated);
/// Reads the weather from `file`, with the table's `weather_shift`.
void read_study_weather(Table& table, const std::filesystem::path& file, FileSettings& stated);
/// Checks `without` and `on` now, and returns a function that looks their names up in the finished scene.
std::function<void(Scene&)> read_study_objects(Table& table);

/// The keys that differ from their defaults. The weather's path is relative to the folder of `file`.
TableText study_table(const std::filesystem::path& file, const Scene& scene, const Settings& settings);

}  // namespace gnomon::scene_file
