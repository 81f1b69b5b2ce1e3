#pragma once

#include "engine/formats/toml/format_1.h"
#include "engine/formats/toml/table.h"

namespace gnomon::scene_file {

/// Edits a finished scene. It is given the migration, if the file is of format 1 and has buildings.
using Edits = std::function<void(Scene&, const std::optional<Format1>&)>;

/// Sets the material's fields that the table gives. Some keys imply values for keys that are absent.
void read_material(Table& table, Material& material);

/// Checks the file's [[object]] and [[material]] tables now, and returns a function that applies them to the scene.
Edits read_edits(Table& root);

/// Checks the file's `animation` table now, and returns a function that sets the scene's playhead.
std::function<void(Scene&)> read_playhead(Table& root);

/// Refuses a `scale` of 0.
void require_size(const Table& table, const dvec3& scale);

}  // namespace gnomon::scene_file
