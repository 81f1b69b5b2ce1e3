#include "engine/formats/load.h"

#include "engine/formats/builtin/builtin.h"
#include "engine/formats/finish/finish.h"
#include "engine/formats/formats.h"
#include "engine/formats/in_file.h"
#include "engine/support/files.h"

namespace gnomon {

Scene load_scene(const std::filesystem::path& file, const LoadHook& hook) {
    const Progress progress(hook);
    Model model = read_model(file, progress.slice(0, 0.5));
    model.scene.file = file;
    if (lower_extension(file) != ".toml") model.scene.models = {{.file = file}};
    const std::function<void(Scene&)> edit = model.edit;
    Scene scene = in_file(file, [&] { return finish(std::move(model), progress.slice(0.5, 1)); });
    if (edit) edit(scene);
    return scene;
}

Scene builtin_scene() {
    Model model = builtin_model();
    model.scene.models = {{.builtin = true}};
    return finish(std::move(model));
}

}  // namespace gnomon
