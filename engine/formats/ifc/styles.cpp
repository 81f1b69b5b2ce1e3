#include "engine/formats/ifc/styles.h"

#include <algorithm>
#include <deque>
#include <set>

#include "engine/formats/colors.h"
#include "engine/formats/obj/maps.h"

namespace gnomon::ifc {
namespace {

/// A breadth-first search from `start` for an entity of that type. IFC's editions differ in the entities in between.
Value nearest(std::string_view type, const Value& start) {
    std::set<uint64_t> seen;
    for (std::deque<Value> queue{start}; !queue.empty() && seen.size() < 64; queue.pop_front()) {
        const Value value = queue.front();
        if (value.type() == type) return value;
        if (value.is_entity() && (value.type().empty() || !seen.insert(value.id()).second)) continue;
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

/// A style with a fault must not cost an element its shape, so these two take what they can.
float unit_fraction(const Value& value) {
    return static_cast<float>(std::clamp(value.optional_number().value_or(0), 0.0, 1.0));
}

/// Reads a colour, or a factor for `base`.
vec3 color_or(const Value& value, const vec3& base) {
    if (value.type() == "IFCCOLOURRGB")
        return {unit_fraction(value[1]), unit_fraction(value[2]), unit_fraction(value[3])};
    return value.optional_number() ? base * unit_fraction(value) : base;
}

}  // namespace

Styles::Styles(const StepFile& file, Model& model) : model_(model) {
    for (const Value& styled : file.all("IFCSTYLEDITEM")) {
        if (const Value style = nearest("IFCSURFACESTYLE", styled[1]); style && styled[0])
            styles_[styled[0].id()] = style;
    }
    for (const Value& look : file.all("IFCMATERIALDEFINITIONREPRESENTATION"))
        styles_[look[3].id()] = nearest("IFCSURFACESTYLE", look[2]);
    for (const Value& map : file.all("IFCINDEXEDCOLOURMAP")) color_maps_[map[0].id()] = map;
    for (const Value& relation : file.all("IFCRELASSOCIATESMATERIAL")) {
        const Value ifc_material = nearest("IFCMATERIAL", relation[5]);
        for (const Value& product : relation[4].items()) ifc_materials_[product.id()] = ifc_material;
    }
    for (const Value& relation : file.all("IFCRELDEFINESBYTYPE")) {
        const Value product_type = relation[5];
        for (const Value& product : relation[4].items()) types_[product.id()] = product_type;
    }
}

bool Styles::has_own_style(const Piece& piece) const {
    return find(styles_, piece.item) || find(styles_, piece.mapped_by);
}

Value Styles::color_map_of(const Value& item) const {
    return find(color_maps_, item);
}

uint32_t Styles::material_of(const Product& product, const Piece& piece) {
    const Value color_map = color_map_of(piece.item);
    return material_for(color_map ? color_map : style_of(product, piece), color_map);
}

uint32_t Styles::material_for(const Value& style, const Value& color_map) {
    const auto [entry, is_new] = materials_.try_emplace(style ? style.id() : 0);
    if (!is_new) return entry->second;
    Material material{"Default"};
    if (color_map) material = {"Face colours", vec3(1), color_map[1] ? unit_fraction(color_map[1]) : 1};
    const Value shading = color_map ? Value() : shading_of(style);
    if (style && !color_map) material.name = style[0] ? style[0].string() : "IfcSurfaceStyle_Unnamed";
    if (shading) {
        material.color = color_or(shading[0], material.color);
        material.alpha = 1 - unit_fraction(shading[1]);
    }
    if (material.alpha < 1) material.alpha_mode = AlphaMode::blend;
    const Material matte = material;
    const float gloss = shading[6] ? largest_channel(color_or(shading[6], matte.color)) : 0;
    material.color = color_or(shading[2], matte.color);
    obj::set_phong_highlight(material, gloss,
                             static_cast<float>(std::clamp(shading[7].optional_number().value_or(0), 0.0, 1e9)));
    entry->second = add_material(model_, material);
    if (material != matte) matte_materials_[entry->second] = matte;
    return entry->second;
}

Value Styles::style_of(const Product& product, const Piece& piece) const {
    // A solid that is clipped may carry the style, in place of the result.
    Value item = piece.item;
    for (size_t depth = 0;
         !find(styles_, item) && item.type().starts_with("IFCBOOLEAN") && depth < limits::boolean_chain; ++depth)
        item = item[1];
    for (const Value& owner : {item, piece.mapped_by, find(ifc_materials_, product.entity),
                               find(ifc_materials_, find(types_, product.entity))}) {
        if (const Value style = find(styles_, owner)) return style;
    }
    return {};
}

Value Styles::shading_of(const Value& style) {
    Value shading;
    for (const Value& element : style[2].items()) {
        if (element.type() == "IFCSURFACESTYLEWITHTEXTURES")
            model_.scene.warnings.emplace_back("IFC textures are ignored");
        if (element.type() == "IFCSURFACESTYLESHADING" || element.type() == "IFCSURFACESTYLERENDERING")
            shading = element;
    }
    return shading;
}

}  // namespace gnomon::ifc
