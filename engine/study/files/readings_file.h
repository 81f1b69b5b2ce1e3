// A study's results as files, which are written whole or not at all.
#pragma once

#include <filesystem>

#include "engine/study/readings.h"

namespace gnomon {

/// A header, and a row for each sensor.
void write_readings_csv(const std::filesystem::path& file, const StudyResult& result);
/// Records with the same numbers.
void write_readings_npy(const std::filesystem::path& file, const StudyResult& result);

/// A cell that a spreadsheet takes for text, and not for a formula, a date or a number.
std::string csv_text(std::string_view text);

}  // namespace gnomon
