#include "app/commands/option_table.h"

#include "app/commands/commands.h"
#include "app/commands/values.h"

namespace gnomon {
namespace {

using Text = const std::string&;

constexpr uint32_t longest_side = 65536;

/// The names are in the enumeration's order.
template <class Enum>
Enum parse_enum(Text text, std::initializer_list<std::string_view> names) {
    return static_cast<Enum>(parse_name(text, names));
}

View parse_view(Text text) {
    std::vector<std::string_view> names;
    for (const ViewInfo& view : all_views()) names.push_back(view.name);
    return all_views()[parse_name(text, names)].view;
}

std::optional<Route> parse_route(Text text) {
    const size_t index = parse_enum<size_t>(text, {"auto", "sharing", "external", "copy"});
    return index == 0 ? std::nullopt : std::optional(static_cast<Route>(index - 1));
}

Environment parse_environment(Text text) {
    const dvec3 color = parse_point(text);
    if (color.r < 0 || color.g < 0 || color.b < 0) throw UsageError("a colour cannot be negative");
    return {.kind = EnvironmentKind::uniform, .color = color};
}

// clang-format off
const auto options = std::to_array<OptionInfo>({
    {"-o,--output", "FILE", topic::render, "Where the picture goes: .png, .exr or .npy",
     [](Options& o, Text t) { o.output = t; }, true},
    {"--rays", "FILE", topic::trace, "N x 8 float32 in a .npy file: origin, t_min, direction, t_max",
     [](Options& o, Text t) { o.rays = t; }, true},
    {"--hits", "FILE", topic::trace, "Where N records of t, u, v and primitive go, as a .npy file",
     [](Options& o, Text t) { o.hits = t; }, true},
    {"--any-hit", "", topic::trace, "Stop each ray at the first hit found, as shadow rays do",
     [](Options& o, Text) { o.any_hit = true; }},
    {"--repeat", "N", topic::trace, "Time N runs, and report the median",
     [](Options& o, Text t) { o.repeat = parse_count(t, 1, 100'000); }},

    {"--size", "WxH", topic::camera, "Of the picture, in pixels (default 1280x720)",
     [](Options& o, Text t) { o.size = parse_size(t, longest_side); }},
    {"--eye", "X,Y,Z", topic::camera, "Where the camera is, in the file's own coordinates",
     [](Options& o, Text t) { o.eye = parse_point(t); }},
    {"--target", "X,Y,Z", topic::camera, "What it looks at",
     [](Options& o, Text t) { o.target = parse_point(t); }},
    {"--up", "X,Y,Z", topic::camera, "Which way is up (default 0,1,0; 0,0,1 sets a Z-up model upright)",
     [](Options& o, Text t) { o.up = parse_direction(t); }},
    {"--fov", "DEG", topic::camera, "The vertical field of view",
     [](Options& o, Text t) { o.fov = parse_number(t, 1e-6, 179); }},

    {"--sun", "X,Y,Z", topic::lights, "The direction toward the sun. Lights given here replace the scene's",
     [](Options& o, Text t) { o.sun = parse_direction(t); }},
    {"--sun-angle", "DEG", topic::lights, "The sun's angular diameter; 0 for hard shadows",
     [](Options& o, Text t) { o.sun_angle = parse_number(t, 0, 180); }},
    {"--point-light", "X,Y,Z", topic::lights, "A lamp; may be repeated",
     [](Options& o, Text t) { o.point_lights.push_back(parse_point(t)); }},
    {"--environment", "R,G,B", topic::lights, "Radiance from all around; given alone, it is the only light",
     [](Options& o, Text t) { o.environment = parse_environment(t); }},

    {"--view", "NAME", topic::picture, "What to show: shaded, depth, normal or shadow",
     [](Options& o, Text t) { o.view = parse_view(t); }},
    {"--samples", "N", topic::picture, "For each pixel; a single one goes through its centre",
     [](Options& o, Text t) { o.samples = parse_count(t, 1, 1U << 23U); }},
    {"--exposure", "STOPS", topic::picture, "Brightens what is shown and PNG files",
     [](Options& o, Text t) { o.exposure = static_cast<float>(parse_number(t, -64, 64)); }},
    {"--tone-map", "neutral|filmic|none", topic::picture, "How bright light is fitted to the screen",
     [](Options& o, Text t) { o.tone_map = parse_enum<ToneMap>(t, {"neutral", "filmic", "none"}); }},

    {"--device", "N|TEXT", topic::tracing, "By index or part of the name; the default is the best GPU",
     [](Options& o, Text t) { o.device = t; }},
    {"--work-group", "WxH", topic::tracing, "For every per-pixel kernel",
     [](Options& o, Text t) { o.launch.every_kernel.group = parse_size(t, 1U << 20U); }},
    {"--stack", "private|local", topic::tracing, "The memory in which rays keep their stacks",
     [](Options& o, Text t) { o.launch.every_kernel.stack = parse_enum<Stack>(t, {"private", "local"}); }},

    {"--present", "auto|sharing|external|copy", topic::window, "The route to the screen that is tried first",
     [](Options& o, Text t) { o.route = parse_route(t); }},
    {"--frames", "N", topic::window, "Trace N full-size frames without idling, then exit",
     [](Options& o, Text t) { o.frames = parse_count(t, 1, 1U << 23U); }},
    {"--screenshot", "FILE", topic::window, "Save the whole window as a PNG file on exit",
     [](Options& o, Text t) { o.screenshot = t; }},

    {"--json", "", topic::general, "Print one JSON object on standard output, and nothing else there",
     [](Options& o, Text) { o.json = true; }},
});

constexpr uint32_t frame = topic::general | topic::tracing | topic::camera | topic::lights | topic::picture;

const auto commands = std::to_array<CommandInfo>({
    {"", "An interactive ray tracer on OpenCL. With no command it opens a window on SCENE.",
     "gnomon model.glb --sun 0.3,1,0.15", frame | topic::window, true, run_window},
    {"render", "Write a picture; no display is needed",
     "gnomon render model.glb -o picture.png --size 1920x1080 --eye -11,2,0", frame | topic::render, true, run_render},
    {"trace", "Trace the rays of a NumPy file",
     "gnomon trace model.ply --rays rays.npy --hits hits.npy --repeat 9 --json",
     topic::general | topic::tracing | topic::trace, true, run_trace},
    {"info", "Say what a file holds", "gnomon info model.obj", topic::general, true, run_info},
    {"devices", "List every OpenCL device and its limits", "gnomon devices --json", topic::general, false, run_devices},
});
// clang-format on

}  // namespace

std::span<const OptionInfo> all_options() {
    return options;
}

std::span<const CommandInfo> all_commands() {
    return commands;
}

}  // namespace gnomon
