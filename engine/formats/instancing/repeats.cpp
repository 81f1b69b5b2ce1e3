#include "engine/formats/instancing/repeats.h"

#include <fmt/format.h>

#include <utility>

namespace gnomon {

RepeatedModel::RepeatedModel(Model model, Model& into)
    : into_(into),
      scene_(std::exchange(model.scene, {})),
      stated_(std::exchange(model.stated, {})),
      groups_(std::exchange(model.groups, {})),
      alpha_by_map_(std::exchange(model.alpha_by_map, {})),
      first_texture_(static_cast<int>(into.textures.size())) {
    append(into,
           {.scene = {.sources = std::exchange(scene_.sources, {}), .warnings = std::exchange(scene_.warnings, {})},
            .textures = std::exchange(model.textures, {}),
            .clips = std::exchange(model.clips, {})});
    prototype_ = std::make_shared<Model>(std::move(model));
}

void RepeatedModel::show(std::span<const dmat4> matrices, const std::string& name) {
    require_object_count(into_.scene.objects.size() + matrices.size() * scene_.objects.size());
    const size_t first_of_all = into_.scene.objects.size();
    const auto first_material = static_cast<uint32_t>(into_.scene.materials.size());
    for (const uint32_t material : alpha_by_map_) into_.alpha_by_map.push_back(first_material + material);
    Scene pattern = scene_;
    for (size_t copy = 0; copy < matrices.size(); ++copy) {
        const auto first_object = static_cast<uint32_t>(into_.scene.objects.size());
        const std::string number = matrices.size() > 1 ? fmt::format(" {}", copy + 1) : "";
        Scene scene = pattern;
        pattern.materials.clear();
        FileSettings stated = stated_;
        transform(scene, stated, matrices[copy]);
        for (Object& object : scene.objects) object.name += number;
        // `append_scene` adds the number of existing materials to each index, so compensate to reach the shared copy.
        for (Sphere& sphere : scene.spheres)
            sphere.material -= static_cast<uint32_t>(into_.scene.materials.size()) - first_material;
        append_scene(into_, std::move(scene), std::move(stated), first_texture_);
        place(into_, {prototype_, matrices[copy], nullptr, first_object, first_material});
        for (const ObjectGroup& group : groups_)
            into_.groups.push_back(
                {group.name, first_object + group.first_object, group.object_count, group.is_storey});
        close_group(into_, name + number, first_object);
    }
    if (matrices.size() > 1) close_group(into_, name, first_of_all);
}

}  // namespace gnomon
