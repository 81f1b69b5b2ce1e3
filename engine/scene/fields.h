// The table of fields. A setting's row gives its key in a scene file, its option, its help and its range. Reading and
// saving, --help, the man page, completion and "Copy as command" all walk these rows.
#pragma once

#include <optional>
#include <string_view>

#include "engine/scene/scene.h"

namespace gnomon {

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

struct Field {
    std::string_view key;
    std::string_view option;  ///< empty if it has none, or one that does more than set it
    std::string_view value;   ///< as the help shows it; an enumeration shows its names
    std::string_view help;
    Rule rule;
    bool is_for_paths = false;  ///< direct mode ignores it
    std::optional<Rule> typed;  ///< what the option takes, if that is less than a file may hold

    const Rule& option_rule() const { return typed ? *typed : rule; }
};

// The names of an enumeration's values, in its order.
constexpr auto names_of(EnvironmentKind /*kind*/) {
    return std::to_array<std::string_view>({"sky", "uniform", "map", "physical"});
}
constexpr auto names_of(Mode /*mode*/) {
    return mode_names;
}
constexpr auto names_of(ToneMap /*curve*/) {
    return tone_map_names;
}
constexpr auto names_of(Unit /*unit*/) {
    return unit_names;
}
constexpr auto names_of(Sampling /*sampling*/) {
    return sampling_names;
}
constexpr auto names_of(EnvironmentShadows /*shadows*/) {
    return environment_shadows_names;
}

// Each calls `row(member, field)` for every setting.
// clang-format off
template <class Row>
void for_each_field(Camera& camera, const Row& row) {
    row(camera.eye, {"eye", "--eye", "X,Y,Z", "Where the camera is, in the file's own coordinates"});
    row(camera.target, {"target", "--target", "X,Y,Z", "What it looks at"});
    row(camera.up, {"up", "--up", "X,Y,Z", "Which way is up (default 0,1,0; 0,0,1 sets a Z-up model upright)", a_direction});
    row(camera.fov, {"fov", "--fov", "DEG", "The vertical field of view",
                     {0, 180, true, "between 0 and 180 degrees"}, false, Rule{1e-6, 179}});
    row(camera.near_clip, {"near", "--near", "LENGTH", "Hide what is less than this far ahead of the eye", not_negative});
    row(camera.aperture, {"aperture", "--aperture", "LENGTH", "In path mode, the lens's diameter, for depth of field",
                          not_negative, true});
    row(camera.focus, {"focus", "--focus", "LENGTH", "How far ahead things are sharp (default: at the target)",
                       not_negative, true});
    row(camera.orthographic, {.key = "orthographic", .rule = not_negative});
    row(camera.section.point, {"section_point"});
    row(camera.section.normal, {"section_normal"});
}

template <class Row>
void for_each_field(Transport& transport, const Row& row) {
    row(transport.mode, {"mode", "--mode", "", "Lights and shadows, or all of the light by path tracing"});
    row(transport.bounces, {"bounces", "--bounces", "N", "Surfaces that light may meet besides the one seen (default 8)",
                            {0, most_bounces, false, "from 0 to 1024"}, true});
    row(transport.clamp, {"clamp", "--clamp", "RADIANCE", "The most that bounced light adds to a sample (default: no limit)",
                          not_negative, true});
    row(transport.sampling, {"sampling", "--sampling", "", "How paths find light; all converge to one picture", {}, true});
    row(transport.environment_shadows, {"environment_shadows", "--environment-shadows", "",
                                        "Whether direct mode blocks the environment (default: only a panorama's sun)"});
}

template <class Row>
void for_each_field(Presentation& presentation, const Row& row) {
    row(presentation.view, {"view"});
    row(presentation.tone_map, {"tone_map", "--tone-map", "", "How bright light is fitted to the screen"});
    row(presentation.samples, {"samples", "--samples", "N", "For each pixel; a single one goes through its centre",
                               {0, 1U << 23U, false, "from 0 to 8388608"}, false, Rule{1, 1U << 23U}});
    row(presentation.floor, {"floor", "--floor", "", "A floor for show, with a soft shadow (default: under a lone model)"});
    row(presentation.unit, {"unit", "--unit", "", "What a length of 1 stands for (default: what the file says)"});
    row(presentation.north, {.key = "north", .rule = {-360, 360, false, "from -360 to 360 degrees"}});
}

template <class Row>
void for_each_field(Environment& environment, const Row& row) {
    row(environment.kind, {"kind"});
    row(environment.color, {.key = "color", .rule = not_negative});
    row(environment.intensity, {"intensity", "--environment-intensity", "FACTOR", "Scales the environment", not_negative});
    row(environment.rotation, {"rotation", "--environment-rotation", "DEG", "Turns its picture clockwise, seen from above"});
    row(environment.turbidity, {"turbidity", "--turbidity", "T", "Of the physical sky, from 2 for clear air to 10 for haze (default 3)",
                                {2, 10, false, "from 2 to 10"}});
}

template <class Row>
void for_each_field(Ground& ground, const Row& row) {
    row(ground.height, {"height", "--ground-height", "H", "The ground plane, at this height"});
    row(ground.color, {"color", "--ground-color", "R,G,B", "The ground plane, in this colour", fraction});
}
// clang-format on

}  // namespace gnomon
