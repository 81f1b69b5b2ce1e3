#pragma once

#include <map>

#include "engine/scene/scene.h"

namespace gnomon {

/// Edits to what a model lacks for now, by name.
struct AbsentEdits {
    std::map<std::string, Object> objects;
    std::map<std::string, Material> materials;

    bool empty() const { return objects.empty() && materials.empty(); }
};

/// Writes to `file` the scene file `text` with what differs between two states of its scene, and returns what it wrote.
/// Comments, unknown keys, other tables and the spelling of all that is the same stay as they are. Both scenes have the
/// same objects and materials, and say how they are seen and lit. Throws an `Error` that names the file.
std::string update_scene_file(const std::filesystem::path& file, std::string_view text, const Scene& before,
                              const Scene& after, const AbsentEdits& absent);

}  // namespace gnomon
