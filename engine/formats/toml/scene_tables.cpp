#include "engine/formats/toml/scene_tables.h"

#include "engine/scene/pose.h"

namespace gnomon::scene_file {

namespace fs = std::filesystem;

fs::path path_from(const fs::path& file, const fs::path& model) {
    const auto folder_of = [](const fs::path& path) { return fs::weakly_canonical(fs::absolute(path).parent_path()); };
    return (folder_of(model).lexically_proximate(folder_of(file)) / model.filename()).lexically_normal();
}

TableText named(const std::string& name) {
    TableText table;
    table.add_string("name", name);
    return table;
}

TableText brief_camera_table(const NamedCamera& camera) {
    return unusual_in(camera, {"name", "eye", "target", "up", "fov"});
}

TableText environment_table(const fs::path& file, Environment environment) {
    environment.kind = environment.shown_kind();
    TableText table = text_of(environment);
    if (environment.map) table.add_path("file", path_from(file, environment.map->file));
    return table;
}

TableText model_table(const fs::path& file, const ModelSource& model) {
    TableText table;
    if (!model.builtin) table.add_path("file", path_from(file, model.file));
    return text_of(model, table);
}

TableText brief_environment_table(const fs::path& file, const Environment& environment) {
    TableText table = environment_table(file, environment);
    table.drop_same(text_of(Environment{}), {"kind", "color", "intensity"});
    return table;
}

size_t own_sphere_count(const Scene& scene) {
    size_t count = 0;
    while (count < scene.spheres.size() && scene.spheres[count].object == count) ++count;
    return count;
}

}  // namespace gnomon::scene_file
