// The keys of the scene file. Each table is listed once, as calls of `field(key, member, rule)`, so that whatever
// reads or writes the file walks the same lists.
#pragma once

#include "engine/scene/light_kinds.h"
#include "engine/scene/scene.h"

namespace gnomon::scene_file {

constexpr int format_version = 1;

/// What a number, or each number of a vector, may be.
struct Rule {
    double least = -1e30;
    double most = 1e30;
    /// Whether the two ends themselves are ruled out.
    bool open = false;
    std::string_view wording = "a finite number";
    /// Whether one number may stand for all three of a vector. For colours it always may.
    bool uniform = false;
    /// Whether a vector must not be zero.
    bool is_direction = false;

    constexpr bool allows(double value) const {
        return open ? value > least && value < most : value >= least && value <= most;
    }
};

constexpr Rule any_number;
constexpr Rule a_direction{.is_direction = true};
constexpr Rule not_negative{0, 1e30, false, "0 or more"};
constexpr Rule positive{0, 1e30, true, "more than 0"};
constexpr Rule fraction{0, 1, false, "from 0 to 1"};
constexpr Rule up_to_half_turn{0, 180, false, "from 0 to 180 degrees"};
constexpr Rule stops{-64, 64, false, "from -64 to 64 stops"};

// The names of an enum's values, in its order.
constexpr auto names_of(LightKind /*kind*/) {
    return column_of(light_kinds, &LightKindInfo::name);
}
constexpr auto names_of(EnvironmentKind /*kind*/) {
    return std::to_array<std::string_view>({"sky", "uniform", "map"});
}
constexpr auto names_of(AlphaMode /*mode*/) {
    return std::to_array<std::string_view>({"opaque", "mask", "blend"});
}
constexpr auto names_of(Mode /*mode*/) {
    return mode_names;
}
constexpr auto names_of(ToneMap /*curve*/) {
    return tone_map_names;
}
constexpr auto names_of(Sampling /*sampling*/) {
    return sampling_names;
}

constexpr auto names_of(EnvironmentShadows /*shadows*/) {
    return environment_shadows_names;
}

template <class Field>
void fields(Field& field, Camera& camera) {
    field("eye", camera.eye, any_number);
    field("target", camera.target, any_number);
    field("up", camera.up, a_direction);
    field("fov", camera.fov, Rule{0, 180, true, "between 0 and 180 degrees"});
    field("near", camera.near_clip, not_negative);
    field("aperture", camera.aperture, not_negative);
    field("focus", camera.focus, not_negative);
}

template <class Field>
void fields(Field& field, Transport& transport) {
    field("mode", transport.mode);
    double bounces = transport.bounces;
    field("bounces", bounces, Rule{0, most_bounces, false, "from 0 to 1024"});
    transport.bounces = static_cast<uint32_t>(bounces);
    field("clamp", transport.clamp, not_negative);
    field("sampling", transport.sampling);
    field("environment_shadows", transport.environment_shadows);
}

template <class Field>
void fields(Field& field, Presentation& presentation) {
    field("view", presentation.view);
    field("tone_map", presentation.tone_map);
    double samples = presentation.samples;
    field("samples", samples, Rule{0, 1U << 23U, false, "from 0 to 8388608"});
    presentation.samples = static_cast<uint32_t>(samples);
}

template <class Field>
void fields(Field& field, ModelSource& model) {
    field("file", model.file);
    field("builtin", model.builtin);
    field("translate", model.translate, any_number);
    field("rotate", model.rotate, any_number);
    field("scale", model.scale, Rule{.uniform = true});
}

template <class Field>
void fields(Field& field, Sphere& sphere) {
    field("center", sphere.center, any_number);
    field("radius", sphere.radius, positive);
}

template <class Field>
void fields(Field& field, Material& material) {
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

template <class Field>
void fields(Field& field, Light& light) {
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

template <class Field>
void fields(Field& field, Ground& ground) {
    field("height", ground.height, any_number);
    field("color", ground.color, fraction);
}

template <class Field>
void fields(Field& field, Object& object) {
    field("hidden", object.hidden);
    field("casts_shadow", object.casts_shadow);
    field("offset", object.offset, any_number);
}

template <class Field>
void fields(Field& field, Environment& environment) {
    field("kind", environment.kind);
    field("color", environment.color, not_negative);
    field("intensity", environment.intensity, not_negative);
    field("rotation", environment.rotation, any_number);
}

}  // namespace gnomon::scene_file
