#include "engine/formats/ifc/styles.h"

#include <algorithm>
#include <deque>
#include <set>

namespace gnomon::ifc {
namespace {

/// A breadth-first search from `start` for an entity of that type. IFC's editions differ in the entities in between.
Value nearest(std::string_view type, const Value& start) {
    std::set<uint64_t> seen;
    for (std::deque<Value> queue{start}; !queue.empty() && seen.size() < 64; queue.pop_front()) {
        const Value value = queue.front();
        if (value.type() == type) return value;
        if (value.is_entity() && !seen.insert(value.id()).second) continue;
        for (const Value& item : value.items()) {
            if (item.is_entity() || (item.is_list() && value.is_entity())) queue.push_back(item);
        }
    }
    return {};
}

Value find(const std::map<uint64_t, Value>& values, const Value& owner) {
    const auto found = owner ? values.find(owner.id()) : values.end();
    return found == values.end() ? Value() : found->second;
}

float unit_fraction(const Value& value) {
    return static_cast<float>(std::clamp(value.number_or(0), 0.0, 1.0));
}

}  // namespace

Styles::Styles(const StepFile& file, Model& model) : model_(model) {
    for (const Value& entity : file.entities()) {
        const std::string_view type = entity.type();
        if (type == "IFCSTYLEDITEM" && entity[0]) styles_[entity[0].id()] = nearest("IFCSURFACESTYLE", entity[1]);
        if (type == "IFCMATERIALDEFINITIONREPRESENTATION")
            styles_[entity[3].id()] = nearest("IFCSURFACESTYLE", entity[2]);
        if (type == "IFCINDEXEDCOLOURMAP") color_maps_[entity[0].id()] = entity;
        if (type == "IFCRELASSOCIATESMATERIAL") {
            const Value ifc_material = nearest("IFCMATERIAL", entity[5]);
            for (const Value& product : entity[4].items()) ifc_materials_[product.id()] = ifc_material;
        }
        if (type == "IFCRELDEFINESBYTYPE") {
            const Value product_type = entity[5];
            for (const Value& product : entity[4].items()) types_[product.id()] = product_type;
        }
    }
}

Value Styles::color_map_of(const Value& item) const {
    return find(color_maps_, item);
}

uint32_t Styles::material_of(const Product& product, const Piece& piece) {
    const Value color_map = color_map_of(piece.item);
    const Value style = color_map ? color_map : style_of(product, piece);
    const auto [entry, is_new] = materials_.try_emplace(style ? style.id() : 0);
    if (!is_new) return entry->second;
    Material material = style && !color_map ? material_from(style) : Material{"Default"};
    if (color_map) material = {"Face colours", vec3(1), color_map[1] ? unit_fraction(color_map[1]) : 1};
    if (material.alpha < 1) material.alpha_mode = AlphaMode::blend;
    return entry->second = add_material(model_, material);
}

Value Styles::style_of(const Product& product, const Piece& piece) const {
    for (const Value& owner : {piece.item, piece.mapped_by, find(ifc_materials_, product.entity),
                               find(ifc_materials_, find(types_, product.entity))}) {
        if (const Value style = find(styles_, owner)) return style;
    }
    return {};
}

Material Styles::material_from(const Value& style) {
    Material material{style[0] ? style[0].string() : "IfcSurfaceStyle_Unnamed"};
    for (const Value& element : style[2].items()) {
        if (element.type() == "IFCSURFACESTYLEWITHTEXTURES")
            model_.scene.warnings.emplace_back("IFC textures are ignored");
        if (element.type() != "IFCSURFACESTYLESHADING" && element.type() != "IFCSURFACESTYLERENDERING") continue;
        const Value color = element[0];
        material.color = {unit_fraction(color[1]), unit_fraction(color[2]), unit_fraction(color[3])};
        material.alpha = 1 - unit_fraction(element[1]);
    }
    return material;
}

}  // namespace gnomon::ifc
