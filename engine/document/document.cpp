#include "engine/document/document.h"

#include "engine/formats/toml/object_names.h"

namespace gnomon {
namespace {

std::vector<std::optional<uint32_t>> numbers_in(const NameIndex& index, const std::vector<std::string>& names) {
    std::vector<std::optional<uint32_t>> numbers;
    numbers.reserve(names.size());
    for (const std::string& name : names) {
        const std::vector<uint32_t> found = index.called(name);
        numbers.push_back(found.empty() ? std::nullopt : std::optional(found.front()));
    }
    return numbers;
}

}  // namespace

Scene scene_to_save(const Document& document) {
    const Settings& settings = document.settings;
    Scene scene = document.scene;
    scene.camera = settings.camera;
    scene.cameras = settings.cameras;
    scene.lights = settings.lighting.lights;
    scene.environment = settings.lighting.environment;
    scene.ground = settings.lighting.ground;
    scene.zenith = settings.lighting.zenith;
    scene.exposure = settings.look.exposure;
    scene.transport = settings.transport;
    scene.presentation = presentation_of(settings);
    return scene;
}

Renumbering::Renumbering(const Scene& from, const Scene& to)
    : objects(numbers_in(NameIndex(to.objects), unique_names(from))),
      materials(numbers_in(NameIndex(to.materials), unique_material_names(from))) {}

}  // namespace gnomon
