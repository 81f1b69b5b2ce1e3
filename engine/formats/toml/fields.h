// The keys of the scene file. Each table is listed once, as calls of `field(key, member, rule)`, so that whatever
// reads or writes the file walks the same lists.
#pragma once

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
};

constexpr Rule any_number;
constexpr Rule not_negative{0, 1e30, false, "0 or more"};
constexpr Rule positive{0, 1e30, true, "more than 0"};
constexpr Rule fraction{0, 1, false, "from 0 to 1"};
constexpr Rule up_to_half_turn{0, 180, false, "from 0 to 180 degrees"};

// The names of an enum's values, in its order.
constexpr auto names_of(LightKind /*kind*/) {
    return std::to_array<std::string_view>({"sun", "point", "spot"});
}
constexpr auto names_of(EnvironmentKind /*kind*/) {
    return std::to_array<std::string_view>({"sky", "uniform"});
}

template <class Field>
void fields(Field& field, Camera& camera) {
    field("eye", camera.eye, any_number);
    field("target", camera.target, any_number);
    field("up", camera.up, any_number);
    field("fov", camera.fov, Rule{0, 180, true, "between 0 and 180 degrees"});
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
}

template <class Field>
void fields(Field& field, Light& light) {
    field("kind", light.kind);
    field("name", light.name);
    field("position", light.position, any_number);
    field("direction", light.direction, any_number);
    field("color", light.color, not_negative);
    field("intensity", light.intensity, not_negative);
    field("angle", light.angle, up_to_half_turn);
    field("inner_angle", light.inner_angle, up_to_half_turn);
    field("outer_angle", light.outer_angle, up_to_half_turn);
}

template <class Field>
void fields(Field& field, Environment& environment) {
    field("kind", environment.kind);
    field("color", environment.color, not_negative);
    field("intensity", environment.intensity, not_negative);
}

}  // namespace gnomon::scene_file
