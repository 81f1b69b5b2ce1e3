#include "engine/document/renumbering.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/formats/toml/object_names.h"
#include "engine/formats/toml/scene_tables.h"

namespace gnomon {
namespace {

std::vector<std::optional<uint32_t>> indices_in(const NameIndex& index, const std::vector<std::string>& names) {
    std::vector<std::optional<uint32_t>> indices;
    indices.reserve(names.size());
    for (const std::string& name : names) {
        const std::vector<uint32_t> found = index.called(name);
        indices.push_back(found.empty() ? std::nullopt : std::optional(found.front()));
    }
    return indices;
}

/// An object's name without its count, and its bounds.
using Identity = std::pair<std::string_view, std::array<double, 6>>;

Identity identity_of(const Scene& scene, uint32_t index) {
    const auto& [min, max] = scene.objects[index].bounds;
    const std::string& name = scene.objects[index].name;
    const bool is_unnamed_sphere = index < scene.spheres.size() && name == fmt::format("Sphere {}", index + 1);
    return {is_unnamed_sphere ? std::string_view() : name, {min.x, min.y, min.z, max.x, max.y, max.z}};
}

/// Corrects the matches by name where objects were added or removed before their namesakes.
void match_by_bounds(const Scene& from, const Scene& to, std::vector<std::optional<uint32_t>>& matches) {
    std::vector<bool> is_certain(to.objects.size());
    std::vector<uint32_t> doubtful;
    for (uint32_t index = 0; index < matches.size(); ++index) {
        const std::optional<uint32_t> match = matches[index];
        if (match && from.objects[index].bounds == to.objects[*match].bounds) {
            is_certain[*match] = true;
        } else {
            doubtful.push_back(index);
        }
    }
    if (doubtful.empty()) return;
    std::map<Identity, uint32_t> unclaimed;
    for (uint32_t index = 0; index < to.objects.size(); ++index) {
        if (!is_certain[index]) unclaimed.emplace(identity_of(to, index), index);
    }
    std::erase_if(doubtful, [&](uint32_t index) {
        const auto same = unclaimed.extract(identity_of(from, index));
        if (same) is_certain[*(matches[index] = same.mapped())] = true;
        return !same.empty();
    });
    for (const uint32_t index : doubtful) {
        if (matches[index] && is_certain[*matches[index]]) matches[index].reset();
    }
}

}  // namespace

Renumbering::Renumbering(const Scene& from, const Scene& to)
    : objects(indices_in(NameIndex(to.objects), unique_names(from))),
      materials(indices_in(NameIndex(to.materials), unique_material_names(from))) {
    match_by_bounds(from, to, objects);
    // A sphere of the scene file has a material of its own.
    const size_t new_spheres = scene_file::own_sphere_count(to);
    for (size_t index = 0, count = scene_file::own_sphere_count(from); index < count; ++index) {
        const std::optional<uint32_t> match = objects[index];
        materials[from.spheres[index].material] =
            match && *match < new_spheres ? std::optional(to.spheres[*match].material) : std::nullopt;
    }
}

Renumbering::Renumbering(const std::vector<std::string>& object_names, const Scene& to)
    : objects(indices_in(NameIndex(to.objects), object_names)) {}

FieldValue Renumbering::operator()(FieldValue value) const {
    if (ObjectList* list = std::get_if<ObjectList>(&value)) {
        std::erase_if(*list, [&](uint32_t object) { return !objects.at(object); });
        for (uint32_t& object : *list) object = objects[object].value();
        std::sort(list->begin(), list->end());
    }
    return value;
}

}  // namespace gnomon
