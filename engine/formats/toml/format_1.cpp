#include "engine/formats/toml/format_1.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "engine/support/encoding.h"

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

Format1Building::Format1Building(Model& model) : reading(model.format_1.value()) {
    for (const auto& [placement, material] : reading.placed_materials)
        model.placements[placement].first_material = material;
    // For each placement: its element, and 0 or else the number of its mapped item.
    using Key = std::pair<uint32_t, size_t>;
    std::vector<Key> keys;
    for (const Placement& placement : model.placements) keys.emplace_back(placement.first_object, 0);
    for (size_t item = 0; item < reading.mapped_items.size(); ++item) {
        for (const uint32_t placement : reading.mapped_items[item]) keys[placement].second = item + 1;
    }
    std::vector<Key> objects = keys;
    std::sort(objects.begin(), objects.end());
    objects.erase(std::unique(objects.begin(), objects.end()), objects.end());
    const auto index_of = [&](const Key& key) {
        return static_cast<uint32_t>(std::lower_bound(objects.begin(), objects.end(), key) - objects.begin());
    };
    const std::vector<Object> elements = std::exchange(model.scene.objects, {});
    mapped_objects.resize(reading.mapped_items.size());
    for (const auto& [element, item] : objects) {
        if (item > 0) mapped_objects[item - 1] = model.scene.objects.size();
        model.scene.objects.push_back(elements[element]);
    }
    object_count = objects.size();
    for (size_t index = 0; index < keys.size(); ++index) model.placements[index].first_object = index_of(keys[index]);
    for (ObjectGroup& group : model.groups) {
        const uint32_t end = index_of({group.first_object + group.object_count, 0});
        group.first_object = index_of({group.first_object, 0});
        group.object_count = end - group.first_object;
    }
}

void Format1Building::migrate(ModelSource& source) const {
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

void Format1::add(const Format1Building& building, size_t copies, size_t first_object, size_t first_material) {
    for (const auto& [index, material] : building.reading.materials) {
        materials_.push_back(material);
        material_indices_.push_back(static_cast<uint32_t>(first_material + index));
    }
    for (size_t copy = 0; copy < copies; ++copy) {
        for (const std::optional<size_t>& object : building.mapped_objects) {
            mapped_items_.push_back({copies > 1 ? fmt::format("IfcMappedItem {}", copy + 1) : "IfcMappedItem"});
            mapped_objects_.emplace_back();
            if (object) mapped_objects_.back() = first_object + copy * building.object_count + *object;
        }
    }
}

void Format1::close(const Scene& scene) {
    names_ = unique_names(scene);
    const std::set<std::optional<size_t>> mapped(mapped_objects_.begin(), mapped_objects_.end());
    for (size_t index = 0; index < names_.size(); ++index) {
        if (!mapped.contains(index)) by_global_id_.emplace(global_id_in(scene.objects[index].name), index);
    }
    mapped_names_ = std::make_shared<const NameIndex>(mapped_items_);
    std::vector<Material> materials = scene.materials;
    for (size_t index = 0; index < materials_.size(); ++index) materials[material_indices_[index]] = materials_[index];
    // Names from IFC2x3 had no spaces, and some lacked their letters beyond ASCII too.
    for (const bool only_ascii : {false, true}) {
        for (Material& material : materials)
            std::erase_if(material.name, [&](uint8_t byte) { return byte == ' ' || (only_ascii && byte > 127); });
        material_names_.push_back(std::make_shared<const NameIndex>(materials));
    }
}

void Format1::restore_materials(Scene& scene) const {
    for (size_t index = 0; index < materials_.size(); ++index) {
        Material& material = scene.materials.at(material_indices_[index]);
        material.name = std::exchange(material, materials_[index]).name;
        scene.edited_materials.insert(material_indices_[index]);
    }
}

std::vector<uint32_t> Format1::objects_called(const std::string& name, const NameIndex& today) const {
    std::vector<uint32_t> found;
    const auto add_owner = [&](size_t index) {
        for (const uint32_t object : today.called(readable(names_[index]))) found.push_back(object);
    };
    for (const uint32_t item : mapped_names_->called(name)) {
        if (const std::optional<size_t> owner = mapped_objects_[item]) add_owner(*owner);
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
    const std::vector<uint32_t> found = material_names_.front()->called(name);
    return found.empty() ? material_names_.back()->called(name) : found;
}

}  // namespace gnomon::scene_file
