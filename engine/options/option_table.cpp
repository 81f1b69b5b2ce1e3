#include "engine/options/option_table.h"

#include <fmt/ranges.h>
#include <algorithm>

#include "engine/options/choice_names.h"
#include "engine/options/kernel_options.h"
#include "engine/options/launch_options.h"
#include "engine/options/values.h"
#include "engine/render/tuning/picture_difference.h"
#include "engine/scene/calendar.h"
#include "engine/scene/time_zones.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

using Text = const std::string&;

constexpr uint32_t max_picture_side = 65536;
constexpr double huge = 1e30;
constexpr std::array<std::string_view, 3> manual_forms{"man", "bash", "zsh"};

template <class Enum>
Enum parse_enum(Text text) {
    return static_cast<Enum>(parse_name(text, names_of(Enum{})));
}

std::optional<Route> parse_route(Text text) {
    const size_t index = parse_name(text, std::to_array<std::string_view>({"auto", "sharing", "external", "copy"}));
    return index == 0 ? std::nullopt : std::optional(static_cast<Route>(index - 1));
}

void store_environment(Options& options, Text text) {
    if (lower_case(text) == "physical") {
        options.environment = Environment{EnvironmentKind::physical};
        return options.environment_file.clear();
    }
    const bool is_color = text.find_first_not_of("0123456789.,eE+- ") == std::string::npos;
    options.environment =
        is_color ? Environment{EnvironmentKind::uniform, parse_color(text, huge)} : Environment{EnvironmentKind::map};
    options.environment_file = is_color ? "" : expand_home(text);
}

void store_exposure(Options& options, Text text) {
    options.auto_exposure = lower_case(text) == "auto";
    options.exposure =
        options.auto_exposure ? std::nullopt : std::optional(static_cast<float>(parse_number(text, -64, 64)));
}

// clang-format off
/// The options that do not come from the table of fields.
const auto other_options = std::to_array<OptionInfo>({
    {"-o,--output", "FILE", topic::render, "Where the picture goes: .png, .jpg, .exr or .npy",
     [](Options& o, Text t) { o.output = expand_home(t); }, true},
    {"--seconds", "S", topic::render, "Take samples for this long, or until there are --samples",
     [](Options& o, Text t) { o.seconds = parse_number(t, 1e-3, 1e7); }},
    {"--sequence", "clip|turntable|day", topic::render, "Many pictures: -o f_###.png numbers them, and .mp4, .webm or .gif go through ffmpeg",
     [](Options& o, Text t) { o.sequence = static_cast<Sequence>(parse_name(t, sequence_names)); }},
    {"--count", "N", topic::render, "How many (default: 30 for each second of a clip, and else 120)",
     [](Options& o, Text t) { o.count = parse_count(t, 1, 1'000'000); }},
    {"--transparent", "", topic::render, "Leave the picture clear where nothing is hit, but for the shadows on the ground",
     [](Options& o, Text) { o.transparent = true; }},
    {"--legend", "", topic::render, "Draw in the view's legend, a plan's north arrow and scale bar, and a sun's place and time",
     [](Options& o, Text) { o.legend = true; }},
    {"--sample", "N", topic::probe, "Follow that sample of a path (default: the centre's), or of your kernel (default 0)",
     [](Options& o, Text t) { o.sample = parse_count(t, 0, 1U << 23U); }},
    {"--pixel", "X,Y", topic::probe, "From 0 at the top left, through the pixel's centre",
     [](Options& o, Text t) { o.pixel = parse_pixel(t); }, true},
    {"--pixel", "X,Y", topic::check, "Simulate this pixel's work-group too",
     [](Options& o, Text t) { o.pixel = parse_pixel(t); }},

    {"-o,--output", "FILE", topic::tune, "Export every trial: .csv or .json",
     [](Options& o, Text t) { o.output = expand_home(t); }},
    {"--shapes", "WxH,...", topic::tune, "Work-groups to try besides the powers of two",
     [](Options& o, Text t) { for (const Size s : parse_sizes(t, max_group_side)) o.shapes.push_back(s); }},
    {"--only", "KERNEL", topic::tune, "Sweep or race only this kernel",
     [](Options& o, Text t) { o.only_kernel = t; }},
    {"--tolerance", "X", topic::tune, "How far your kernel's pixels may differ between settings, where 1 is white (default 0)",
     [](Options& o, Text t) { o.tolerance = static_cast<float>(parse_number(t, 0, max_tolerance)); }},
    {"--race", "CHANGE", topic::tune, "Race this instead of sweeping: WxH, a stack, a walk, NAME=VALUE, a .cl file or a folder; may be repeated",
     [](Options& o, Text t) { o.challenger.push_back(t); }},
    {"--baseline", "CHANGE", topic::tune, "What to race against, in the same words (default: the settings in use)",
     [](Options& o, Text t) { o.baseline.push_back(t); }},
    {"--no-store", "", topic::tune, "Only report the winners",
     [](Options& o, Text) { o.no_store = true; }},
    {"--forget", "", topic::tune, "Remove what is stored for this device and driver, and time nothing",
     [](Options& o, Text) { o.forget = true; }},

    {"-o,--output", "FILE", topic::sun, "A row for each sensor in .csv or .npy, or a coloured mesh in .ply or .glb",
     [](Options& o, Text t) { o.output = expand_home(t); }},
    {"--report", "FILE", topic::sun, "An .html page to hand in, with plans, tables and the method",
     [](Options& o, Text t) { o.report = expand_home(t); }},
    {"--points", "FILE", topic::sun, "Sensors: N x 6 in a .npy file, or CSV with x, y, z, nx, ny, nz and perhaps a name",
     [](Options& o, Text t) { o.points = expand_home(t); }},
    {"--grid", "SPACING", topic::sun, "Or sensors spread over objects (default: some thousands, and enough on each)",
     [](Options& o, Text t) { o.grid = parse_number(t, 1e-12, huge); }},
    {"--on", "NAME", topic::sun, "The objects that get the grid (default: all); may be repeated",
     [](Options& o, Text t) { o.on.push_back(t); }},
    {"--versus", "SCENE", topic::sun, "Compare with the same sensors in an earlier design",
     [](Options& o, Text t) { o.versus = expand_home(t); }},
    {"--facing", "X,Y,Z", topic::sun, "Only the faces within 45 degrees of that direction get the grid",
     [](Options& o, Text t) { o.facing = parse_direction(t); }},
    {"--threshold", "HOURS", topic::sun, "Totals give the share that gets so many hours a day (default 2)",
     [](Options& o, Text t) { o.threshold = parse_number(t, 0, 24); }},
    {"--step", "MINUTES", topic::sun, "The most between two suns (default: 1 for a day, and up to 30 for a year)",
     [](Options& o, Text t) { o.step = parse_number(t, 0.1, 1440); }},

    {"--rays", "FILE", topic::trace, "N x 8 float32 in a .npy file: origin, t_min, direction, t_max",
     [](Options& o, Text t) { o.rays = expand_home(t); }, true},
    {"--hits", "FILE", topic::trace, "Where N records of t, u, v and primitive go, as a .npy file",
     [](Options& o, Text t) { o.hits = expand_home(t); }, true},
    {"--any-hit", "", topic::trace, "Stop each ray at the first hit found, as shadow rays do",
     [](Options& o, Text) { o.any_hit = true; }},
    {"--repeat", "N", topic::trace | topic::tune | topic::bench, "Time N runs, and report the median",
     [](Options& o, Text t) { o.repeat = parse_count(t, 1, 100'000); }},

    {"--size", "WxH", topic::camera, "Of the picture, in pixels (default 1280x720)",
     [](Options& o, Text t) { o.size = parse_size(t, max_picture_side); }},
    {"--camera", "NAME", topic::camera, "Start from one of the scene's named cameras",
     [](Options& o, Text t) { o.camera = t; }},
    {"--look", "top|front|back|left|right|bottom", topic::camera, "Frame the scene from that side; from the top, north is up",
     [](Options& o, Text t) { o.look = static_cast<Side>(parse_name(t, side_names)); }},
    {"--orthographic", "HEIGHT|fit", topic::camera, "Parallel rays, for a picture that is so many of the file's units high; 0 for perspective",
     [](Options& o, Text t) { o.orthographic = lower_case(t) == "fit" ? height_that_fits : parse_number(t, 0, huge); }},
    {"--section", "X,Y,Z,NX,NY,NZ", topic::camera, "Do not see what lies on the normal's side of that plane; it still casts shadows",
     [](Options& o, Text t) { o.section = parse_section(t); }},

    {"--sun", "X,Y,Z", topic::lights, "The direction toward the sun. It replaces the scene's lights",
     [](Options& o, Text t) { o.sun = parse_direction(t); }},
    {"--sun-angle", "DEG", topic::lights, "The sun's angular diameter; 0 for hard shadows",
     [](Options& o, Text t) { o.sun_angle = parse_number(t, 0, 180); }},
    {"--place", "LAT,LON", topic::lights | topic::sun, "The sun as seen from there, in place of the scene's lights",
     [](Options& o, Text t) { o.place = parse_place(t); }},
    {"--date", "YYYY-MM-DD", topic::lights | topic::sun, "For a sun with a place (default 2026-06-21)",
     [](Options& o, Text t) { o.date = checked_date(t); }},
    {"--time", "HH:MM", topic::lights, "By the local clock (default 12:00)",
     [](Options& o, Text t) { o.hour = parse_time(t); }},
    {"--zone", "NAME", topic::lights | topic::sun, "That clock, such as Europe/Madrid (default: the place's own)",
     [](Options& o, Text t) { o.zone = parse_zone(t); }},
    {"--utc-offset", "HOURS", topic::lights | topic::sun, "Or a clock without summer time, such as 1 or +05:30",
     [](Options& o, Text t) { o.utc_offset = parse_utc_offset(t); }},
    {"--point-light", "X,Y,Z", topic::lights, "A lamp, in place of the scene's lights; may be repeated",
     [](Options& o, Text t) { o.point_lights.push_back(parse_point(t)); }},
    {"--add-light", "TABLE", topic::lights, "One more light, in the keys of a scene file; may be repeated",
     [](Options& o, Text t) { o.added_lights.push_back(parse_light_table(t)); }},
    {"--no-lights", "", topic::lights, "Leave out the scene's lights",
     [](Options& o, Text) { o.no_lights = true; }},
    {"--environment", "FILE|R,G,B|physical", topic::lights, "A sky that follows the sun, or else a colour or an .hdr or .exr file as the only light",
     [](Options& o, Text t) { store_environment(o, t); }},
    {"--sky", "FACTOR", topic::lights, "The sky as the environment, this bright",
     [](Options& o, Text t) { o.sky = static_cast<float>(parse_number(t, 0, huge)); }},
    {"--ground", "", topic::lights, "An endless plane under the scene, to catch its shadow",
     [](Options& o, Text) { o.ground = true; }},
    {"--no-ground", "", topic::lights, "Leave out the scene's ground plane, and the floor",
     [](Options& o, Text) { o.ground = false; }},
    {"--fixed-bias", "LENGTH", topic::lights, "Start shadow rays this far out, to see acne or detached shadows",
     [](Options& o, Text t) { o.fixed_bias = parse_number(t, 0, huge); }},

    {"--from", "DATE", topic::study, "The first day of a sun study; --date is one day",
     [](Options& o, Text t) { o.from = checked_date(t); }},
    {"--to", "DATE", topic::study, "Its last day",
     [](Options& o, Text t) { o.to = checked_date(t); }},
    {"--without", "NAME", topic::study, "Compare with the same study without those objects; may be repeated",
     [](Options& o, Text t) { o.without.push_back(t); }},
    {"--map", "with|without|difference", topic::study, "Which of those a map or a coloured mesh shows (default: the difference)",
     [](Options& o, Text t) { o.map = static_cast<StudyMap>(parse_name(t, study_map_names)); }},
    {"--weather", "FILE", topic::study, "An EPW file, for irradiation. It gives the place and a year, unless other options do",
     [](Options& o, Text t) { o.weather = expand_home(t); }},
    {"--weather-shift", "MINUTES", topic::study, "Takes its rows so much later (default: the shift that fits the sun)",
     [](Options& o, Text t) { o.weather_shift = parse_number(t, -1440, 1440); }},
    {"--no-study", "", topic::study, "Leave out the scene file's study",
     [](Options& o, Text) { o.no_study = true; }},

    {"--denoise", "", topic::transport, "Smooth the noise of paths or of many lamps, as the window does by default",
     [](Options& o, Text) { o.denoise = true; }},
    {"--no-denoise", "", topic::transport, "Leave it in",
     [](Options& o, Text) { o.denoise = false; }},
    {"--hide", "NAME", topic::objects, "Hide the objects or groups of that name or pattern, such as tree*; NAME#2 is the second",
     [](Options& o, Text t) { o.edits.push_back({.name = t, .hides = true}); }},
    {"--no-shadow", "NAME", topic::objects, "Let them cast no shadow",
     [](Options& o, Text t) { o.edits.push_back({.name = t, .stops_shadow = true}); }},
    {"--move", "NAME=X,Y,Z", topic::objects, "Shift them from where their model has them",
     [](Options& o, Text t) { o.edits.push_back(parse_move(t)); }},
    {"--turn", "NAME=X,Y,Z", topic::objects, "Turn them by these degrees about X, then Y, then Z, each around its pivot",
     [](Options& o, Text t) { o.edits.push_back(parse_turn(t)); }},
    {"--scale", "NAME=X,Y,Z", topic::objects, "Scale them before that, by three factors or one",
     [](Options& o, Text t) { o.edits.push_back(parse_scale(t)); }},
    {"--pivot", "NAME=foot|middle|X,Y,Z", topic::objects, "What stays put when they are scaled or turned (default: the middle)",
     [](Options& o, Text t) { o.edits.push_back(parse_pivot(t)); }},
    {"--no-edits", "", topic::objects, "Leave out the scene file's edits to objects",
     [](Options& o, Text) { o.no_edits = true; }},
    {"--clip", "NAME|N", topic::pose, "An animation, by name or from 0; without --at, the window plays it",
     [](Options& o, Text t) { o.clip = t; }},
    {"--at", "SECONDS", topic::pose, "The pose at that time of it, or else of the first",
     [](Options& o, Text t) { o.at = parse_number(t, 0, 1e9); }},
    {"--instancing", "auto|bake|two-level", topic::pose, "Whether each copy of a mesh gets triangles of its own (default: if they fit)",
     [](Options& o, Text t) { o.instancing = static_cast<Instancing>(parse_name(t, instancing_names)); }},

    {"--light", "N", topic::picture, "The light that views and the inset are about, from 0",
     [](Options& o, Text t) { o.light = parse_count(t, 0, UINT32_MAX); }},
    {"--compare", "NAME", topic::picture, "A second view, to the right of the split",
     [](Options& o, Text t) { o.compare = parse_enum<View>(t); }},
    {"--split", "SHARE", topic::picture, "Where it starts, from 0 to 1 (default 0.5)",
     [](Options& o, Text t) { o.split = parse_number(t, 0, 1); }},
    {"--inset", "", topic::picture, "Show the scene as the light sees it, in a corner",
     [](Options& o, Text) { o.inset = true; }},
    {"--exposure", "STOPS|auto", topic::picture, "Brightens what is shown, and PNG and JPEG files (default: auto for a lone model)",
     store_exposure},

    {"--kernel", "FILE", topic::kernel, "An OpenCL kernel of your own, which draws the picture",
     [](Options& o, Text t) { o.kernel = expand_home(t); if (t.empty()) throw UsageError("expected the name of a .cl file"); }},
    {"--set", "NAME=VALUE", topic::kernel, "A value for one of its sliders; may be repeated",
     [](Options& o, Text t) { store_slider(t, o); }},
    {"--watch", "EXPRESSION|LINE", topic::kernel, "Show that WATCH of it over the picture; add .y or [5] for one element",
     [](Options& o, Text t) { o.watch = t; }},
    {"--no-kernel", "", topic::kernel, "Leave out the scene file's kernel",
     [](Options& o, Text) { o.no_kernel = true; }},

    {"--device", "N|TEXT", topic::tracing, "By index or part of the name (default: the best GPU); to render, also a list or all",
     [](Options& o, Text t) { o.device = t; }},
    {"--kernels", "DIR", topic::tracing, "Kernel sources to use in place of their built-in namesakes",
     [](Options& o, Text t) { o.kernels = expand_home(t); }},
    {"--time-limit", "SECONDS", topic::tracing, "Stop a kernel of your own that makes no progress for this long (default 2)",
     [](Options& o, Text t) { o.time_limit = parse_number(t, 0.1, 1e6); }},
    {"--define", "NAME=VALUE", topic::tracing, "A macro for the kernels; the tuner picks among NAME=A,B,C",
     [](Options& o, Text t) { add_macro(t, o.macros); }},
    {"--builder", "auto|host|device", topic::tracing, "Who builds the tree: the device's is there sooner, the host's is faster",
     [](Options& o, Text t) { o.builder = static_cast<Builder>(parse_name(t, builder_names)); }},
    {"--traversal", "bvh|exhaustive", topic::launch, "Through the tree, or against every primitive",
     [](Options& o, Text t) { o.launch.traversal = parse_enum<Traversal>(t); }},
    {"--no-tuning", "", topic::launch | topic::sun, "Leave aside what `gnomon tune` has stored",
     [](Options& o, Text) { o.launch.ignores_tuning = true; }},

    {"--present", "auto|sharing|external|copy", topic::window, "The route to the screen that is tried first",
     [](Options& o, Text t) { o.route = parse_route(t); }},
    {"--frames", "N", topic::window, "Trace N full-size frames without idling, then exit",
     [](Options& o, Text t) { o.frames = parse_count(t, 1, 1U << 23U); }},
    {"--screenshot", "FILE", topic::window, "Save the whole window as a PNG file on exit",
     [](Options& o, Text t) { o.screenshot = expand_home(t); }},

    {"--names", "", topic::info, "List the names of the objects, groups, materials and cameras",
     [](Options& o, Text) { o.names = true; }},
    {"--format", "man|bash|zsh", topic::manual, "The man page, or the completion for that shell",
     [](Options& o, Text t) { o.manual = static_cast<ManualForm>(parse_name(t, manual_forms)); }},
    {"--json", "", topic::general, "Print one JSON object on standard output, and nothing else there",
     [](Options& o, Text) { o.json = true; }},
});
// clang-format on

std::string placeholder_of(const Field& field) {
    if (!field.placeholder.empty()) return std::string(field.placeholder);
    return field.type == FieldType::flag ? "on|off" : fmt::format("{}", fmt::join(field.choices(), "|"));
}

/// Inserts a field's option before the anchor that shares its topic, or else last. That is its place in the help.
void add_option_of(const Field& field, std::vector<OptionInfo>& options) {
    constexpr std::array<std::string_view, 5> anchors{"--camera", "--no-ground", "--denoise", "--light", "--no-kernel"};
    const auto store = [&field](Options& given, Text text) {
        given.fields.store(field, text);
        if (field.table() == "ground") given.ground = true;
    };
    const auto place = std::find_if(options.begin(), options.end(), [&](const OptionInfo& each) {
        return (each.topics & field.topics) != 0 && std::count(anchors.begin(), anchors.end(), each.names) > 0;
    });
    options.insert(place, {field.option, placeholder_of(field), field.topics, field.help, store});
}

void add_launch_options(std::vector<OptionInfo>& options) {
    auto place = std::find_if(options.begin(), options.end(),
                              [](const OptionInfo& each) { return each.names == "--traversal"; });
    for (uint32_t row = 0; row < row_count(OwnerKind::launch); ++row) {
        const Field& field = field_of(OwnerKind::launch, row);
        const auto store = [row](Options& given, Text text) { store_launch(row, text, given); };
        if (!field.option.empty())
            place = options.insert(place, {field.option, placeholder_of(field), topic::launch, field.help, store}) + 1;
    }
}

}  // namespace

std::span<const OptionInfo> all_options() {
    static const std::vector<OptionInfo> options = [] {
        std::vector<OptionInfo> all(other_options.begin(), other_options.end());
        for (const Field& field : rows_of<Settings>()) {
            if (!field.option.empty()) add_option_of(field, all);
        }
        add_launch_options(all);
        return all;
    }();
    return options;
}

}  // namespace gnomon
