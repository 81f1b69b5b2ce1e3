#include "engine/formats/toml/format_1.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/formats/text/encoding.h"

namespace gnomon::scene_file {
namespace {

/// The GlobalId that ends an element's name, and the number of its copy if one follows. The rest of the name has
/// changed its spelling.
std::string global_id_in(const std::string& name) {
    constexpr size_t length = 22;
    const size_t last = name.find_last_not_of("0123456789");
    const size_t end = last != std::string::npos && name[last] == ' ' ? last : name.size();
    return name.starts_with("Ifc") && end > length ? name.substr(end - length) : name;
}

/// The angles of a rotation about X, Y and Z in that order, in degrees.
dvec3 euler_angles_of(const dmat3& rotation) {
    const double level = std::hypot(rotation[0].x, rotation[0].y);
    const double y = std::atan2(-rotation[0].z, level);
    if (level < 1e-9) return glm::degrees(dvec3(std::atan2(-rotation[2].y, rotation[1].y), y, 0));
    return glm::degrees(dvec3(std::atan2(rotation[1].z, rotation[2].z), y, std::atan2(rotation[0].y, rotation[0].x)));
}

}  // namespace

void Format1::migrate(ModelSource& source, const Format1Reading& reading) {
    const dmat4 whole = matrix_of({source.translate, source.rotate, source.scale}) * reading.transform;
    dmat3 rotation(whole);
    for (int axis = 0; axis < 3; ++axis) {
        source.scale[axis] = glm::length(rotation[axis]) * (axis == 0 && glm::determinant(whole) < 0 ? -1 : 1);
        rotation[axis] /= source.scale[axis];
        if (std::abs(source.scale[axis] - 1) < 1e-12) source.scale[axis] = 1;
    }
    source.translate = whole[3];
    source.rotate = glm::round(euler_angles_of(rotation) * 1e12) / 1e12 + 0.0;
}

void Format1::add(const Format1Reading& reading, const Scene& scene, size_t copies, size_t first_object,
                  size_t first_material) {
    for (const auto& [index, material] : reading.materials) materials_.emplace_back(first_material + index, material);
    std::map<std::string_view, size_t> objects;
    for (size_t index = first_object; index < scene.objects.size(); ++index)
        objects.emplace(scene.objects[index].name, index);
    for (size_t copy = 1; copy <= copies; ++copy) {
        const std::string number = copies > 1 ? fmt::format(" {}", copy) : "";
        for (const std::string& owner : reading.mapped_item_owners) {
            const auto found = objects.find(owner + number);
            mapped_items_.push_back({"IfcMappedItem" + number});
            if (found != objects.end()) mapped_items_.back().owner = found->second;
        }
    }
}

void Format1::close(const Scene& scene, size_t spheres) {
    spheres_ = spheres;
    names_ = unique_names(scene);
    for (size_t index = 0; index < names_.size(); ++index)
        by_global_id_.emplace(global_id_in(scene.objects[index].name), index);
    std::vector<Object> items;
    for (const MappedItem& item : mapped_items_) items.push_back({item.name});
    mapped_names_ = std::make_shared<const NameIndex>(items);
    std::vector<Material> materials;
    for (const auto& [index, material] : materials_) materials.push_back(material);
    material_names_ = std::make_shared<const NameIndex>(materials);
}

void Format1::restore_materials(Scene& scene) const {
    for (auto [index, material] : materials_) {
        material.name = scene.materials.at(spheres_ + index).name;
        scene.materials[spheres_ + index] = material;
        scene.edited_materials.insert(static_cast<uint32_t>(spheres_ + index));
    }
}

std::vector<uint32_t> Format1::objects_called(const std::string& name, const NameIndex& today) const {
    std::vector<uint32_t> found;
    const auto add_owner = [&](size_t index) {
        for (const uint32_t object : today.called(readable(names_[index]))) found.push_back(object);
    };
    for (const uint32_t item : mapped_names_->called(name)) {
        if (const std::optional<size_t> owner = mapped_items_[item].owner) add_owner(spheres_ + *owner);
    }
    // "NAME#2" is the second of several.
    const size_t mark = name.rfind('#');
    const bool is_numbered =
        mark != std::string::npos && name.find_first_not_of("0123456789", mark + 1) == std::string::npos;
    size_t count = 0;
    for (auto [each, end] =
             by_global_id_.equal_range(global_id_in(name.substr(0, is_numbered ? mark : std::string::npos)));
         each != end; ++each) {
        if (!is_numbered || name.substr(mark + 1) == std::to_string(++count)) add_owner(each->second);
    }
    return found;
}

std::vector<uint32_t> Format1::materials_called(const std::string& name) const {
    std::vector<uint32_t> found = material_names_->called(name);
    for (uint32_t& index : found) index = static_cast<uint32_t>(spheres_ + materials_[index].first);
    return found;
}

}  // namespace gnomon::scene_file
