// The keys of the scene file. Each table is listed once, as calls of `field(key, member, rule)`, so that whatever
// reads or writes the file walks the same lists.
#pragma once

#include "engine/scene/fields.h"
#include "engine/scene/light_kinds.h"

namespace gnomon::scene_file {

constexpr int format_version = 1;

using gnomon::names_of;

// The names of an enum's values, in its order.
constexpr auto names_of(LightKind /*kind*/) {
    return column_of(light_kinds, &LightKindInfo::name);
}
constexpr auto names_of(AlphaMode /*mode*/) {
    return std::to_array<std::string_view>({"opaque", "mask", "blend"});
}

/// The settings, whose keys are in the table of fields.
template <class Visitor, class Owner>
void fields(Visitor& visit, Owner& owner) {
    for_each_field(owner, [&]<class Value>(Value& value, const Field& field) {
        if constexpr (std::is_same_v<Value, uint32_t>) {
            double number = value;
            visit(field.key, number, field.rule);
            value = static_cast<uint32_t>(number);
        } else if constexpr (std::is_enum_v<Value> || std::is_same_v<Value, bool> ||
                             std::is_same_v<Value, std::string>) {
            visit(field.key, value);
        } else {
            visit(field.key, value, field.rule);
        }
    });
}

template <class Visitor>
void fields(Visitor& field, NamedCamera& named) {
    field("name", named.name);
    fields(field, named.camera);
}

template <class Visitor>
void fields(Visitor& field, ModelSource& model) {
    field("file", model.file);
    field("builtin", model.builtin);
    field("translate", model.translate, any_number);
    field("rotate", model.rotate, any_number);
    field("scale", model.scale, Rule{.uniform = true});
}

template <class Visitor>
void fields(Visitor& field, ModelCopy& copy) {
    field("translate", copy.translate, any_number);
    field("rotate", copy.rotate, any_number);
    field("scale", copy.scale, Rule{.uniform = true});
}

template <class Visitor>
void fields(Visitor& field, Sphere& sphere) {
    field("center", sphere.center, any_number);
    field("radius", sphere.radius, positive);
}

template <class Visitor>
void fields(Visitor& field, Material& material) {
    field("color", material.color, fraction);
    field("metallic", material.metallic, fraction);
    field("roughness", material.roughness, fraction);
    field("specular", material.specular, fraction);
    field("emission", material.emission, not_negative);
    field("ior", material.ior, Rule{1, 100, false, "from 1 to 100"});
    field("alpha", material.alpha, fraction);
    field("alpha_mode", material.alpha_mode);
    field("transmission", material.transmission, fraction);
    field("thin", material.thin);
    field("volume_color", material.volume_color, fraction);
    field("volume_distance", material.volume_distance, positive);
    field("coat", material.coat, fraction);
    field("coat_roughness", material.coat_roughness, fraction);
}

template <class Visitor>
void fields(Visitor& field, Light& light) {
    field("kind", light.kind);
    field("name", light.name);
    field("position", light.position, any_number);
    field("direction", light.direction, a_direction);
    field("color", light.color, not_negative);
    field("intensity", light.intensity, not_negative);
    field("angle", light.angle, up_to_half_turn);
    field("inner_angle", light.inner_angle, up_to_half_turn);
    field("outer_angle", light.outer_angle, up_to_half_turn);
    field("radius", light.radius, not_negative);
    field("size", light.size, not_negative);
    field("shades_unlit", light.shades_unlit);
}

template <class Visitor>
void fields(Visitor& field, Object& object) {
    field("hidden", object.hidden);
    field("casts_shadow", object.casts_shadow);
    field("offset", object.offset, any_number);
    field("rotate", object.rotate, any_number);
    field("scale", object.scale, Rule{.uniform = true});
}

}  // namespace gnomon::scene_file
