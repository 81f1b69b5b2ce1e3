// Builds the tables of a scene file from a scene's values.
#pragma once

#include "engine/formats/toml/table_text.h"

namespace gnomon::scene_file {

/// Leaves out the keys that are at their defaults, except those in `kept`.
template <class Value>
TableText unusual_in(const Value& value, const std::vector<std::string_view>& kept) {
    TableText table = text_of(value);
    table.drop_same(text_of(Value{}), kept);
    return table;
}

/// The model's path relative to the scene file. Symbolic links among the folders are resolved, as ".." would resolve
/// them. A link to the model itself is kept, since the model's textures are looked for beside it.
std::filesystem::path path_from(const std::filesystem::path& file, const std::filesystem::path& model);

TableText named(const std::string& name);
TableText brief_camera_table(const NamedCamera& camera);

// These two functions write every key. Paths are relative to the folder of `file`.
TableText environment_table(const std::filesystem::path& file, Environment environment);
TableText model_table(const std::filesystem::path& file, const ModelSource& model);
/// Like `environment_table`, but leaves out most keys that are at their defaults.
TableText brief_environment_table(const std::filesystem::path& file, const Environment& environment);

/// A scene file's own spheres are the scene's first objects. Spheres that follow a mesh came from a model.
size_t own_sphere_count(const Scene& scene);

}  // namespace gnomon::scene_file
