// The tables of a scene file, as a scene has them.
#pragma once

#include "engine/formats/toml/table_text.h"

namespace gnomon::scene_file {

/// Leaves out what is usual, but for the keys in `kept`.
template <class Value>
TableText unusual_in(const Value& value, const std::vector<std::string_view>& kept) {
    TableText table = text_of(value);
    table.drop_same(text_of(Value{}), kept);
    return table;
}

TableText named(const std::string& name);
TableText brief_camera_table(const NamedCamera& camera);

// These have every key. Paths are from the folder of `file`.
TableText environment_table(const std::filesystem::path& file, Environment environment);
TableText model_table(const std::filesystem::path& file, const ModelSource& model);
/// The same as `environment_table`, without what goes without saying.
TableText brief_environment_table(const std::filesystem::path& file, const Environment& environment);

/// A scene file's own spheres are the scene's first objects. Those that follow a mesh came with a model.
size_t own_sphere_count(const Scene& scene);

}  // namespace gnomon::scene_file
