#include "engine/formats/load.h"

#include <map>

#include "engine/formats/builtin/builtin.h"
#include "engine/formats/finish/finish.h"
#include "engine/formats/formats.h"
#include "engine/formats/in_file.h"
#include "engine/formats/instancing/placements.h"
#include "engine/formats/limits.h"
#include "engine/formats/loading/assemble.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

void require_traceable_size(const Scene& scene) {
    const double size = bounds_of(scene).diagonal();
    // In the default pose, an animated scene may have everything scaled to zero.
    if (size == 0 && !scene.geometry->clips.empty()) return;
    if (size >= limits::smallest_scene && size <= limits::largest_scene) return;
    fail("it is {:.3g} units across, and the limits are {:g} and {:g}; give it another `scale` in a scene file", size,
         limits::smallest_scene, limits::largest_scene);
}

void add_objects(const std::vector<GivenObject>& objects, Model& model) {
    require_object_count(model.scene.objects.size() + objects.size());
    std::map<const GivenMesh*, Placement> placements;
    for (const GivenObject& object : objects) {
        Placement& placement = placements[object.mesh.get()];
        if (!placement.prototype) {
            placement.prototype = std::make_shared<Model>(
                Model{.positions = object.mesh->positions, .triangles = object.mesh->triangles});
            close_part(*placement.prototype, 0, 0);
            placement.first_material = add_material(model, {.name = object.name, .color = object.mesh->color});
        }
        placement.transform = object.transform;
        placement.first_object = add_object(model, object.name);
        place(model, placement);
    }
}

}  // namespace

Scene assemble_scene(const std::filesystem::path& file, const std::vector<GivenObject>& objects, const LoadHook& hook,
                     const LoadOptions& options) {
    const Progress progress(hook);
    const bool has_file = !file.empty() || objects.empty();
    Model model = has_file ? read_model(file, progress.slice(0, 0.5), options.animates) : Model();
    model.scene.file = file;
    if (has_file && lower_extension(file) != ".toml") model.scene.models = {{.file = file}};
    const std::function<void(Scene&)> edit = model.edit;
    Scene scene = in_file(has_file ? file : "the scene", [&] {
        add_objects(objects, model);
        bake_placements(model, options.instancing);
        Scene finished = finish(std::move(model), progress.slice(0.5, 1));
        require_traceable_size(finished);
        return finished;
    });
    if (edit) edit(scene);
    return scene;
}

Scene load_scene(const std::filesystem::path& file, const LoadHook& hook, const LoadOptions& options) {
    return assemble_scene(file, {}, hook, options);
}

Scene builtin_scene() {
    Model model = builtin_model();
    model.scene.models = {{.builtin = true}};
    return finish(std::move(model));
}

}  // namespace gnomon
