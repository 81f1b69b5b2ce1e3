#pragma once

#include "engine/formats/toml/table.h"

namespace gnomon::scene_file {

/// Sets what the table gives of a material. Some keys imply others that it does not give.
void read_material(Table& table, Material& material);

/// Checks the file's [[object]] and [[material]] tables now, and applies them once there is a scene.
std::function<void(Scene&)> read_edits(Table& root);

/// The same for `animation`.
std::function<void(Scene&)> read_playhead(Table& root);

/// Refuses a `scale` of 0.
void require_size(const Table& table, const dvec3& scale);

}  // namespace gnomon::scene_file
