#include "engine/formats/load.h"

#include "engine/formats/builtin/builtin.h"
#include "engine/formats/finish/finish.h"
#include "engine/formats/formats.h"
#include "engine/formats/in_file.h"
#include "engine/formats/instancing/placements.h"
#include "engine/formats/limits.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

void require_traceable_size(const Scene& scene) {
    const double size = bounds_of(scene).diagonal();
    // All may be scaled to nothing until a clip plays.
    if (size == 0 && !scene.geometry->clips.empty()) return;
    if (size >= limits::smallest_scene && size <= limits::largest_scene) return;
    fail("it is {:.3g} units across, and the limits are {:g} and {:g}; give it another `scale` in a scene file", size,
         limits::smallest_scene, limits::largest_scene);
}

}  // namespace

Scene load_scene(const std::filesystem::path& file, const LoadHook& hook, const LoadOptions& options) {
    const Progress progress(hook);
    Model model = read_model(file, progress.slice(0, 0.5), options.animates);
    model.scene.file = file;
    if (lower_extension(file) != ".toml") model.scene.models = {{.file = file}};
    const std::function<void(Scene&)> edit = model.edit;
    Scene scene = in_file(file, [&] {
        bake_placements(model, options.instancing);
        Scene finished = finish(std::move(model), progress.slice(0.5, 1));
        require_traceable_size(finished);
        return finished;
    });
    if (edit) edit(scene);
    return scene;
}

Scene builtin_scene() {
    Model model = builtin_model();
    model.scene.models = {{.builtin = true}};
    return finish(std::move(model));
}

}  // namespace gnomon
