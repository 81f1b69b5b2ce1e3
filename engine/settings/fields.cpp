#include "engine/settings/fields.h"

#include <charconv>
#include <stdexcept>

#include "engine/scene/calendar.h"
#include "engine/scene/light_kinds.h"
#include "engine/scene/pose.h"
#include "engine/scene/time_zones.h"
#include "engine/settings/row_builder.h"
#include "engine/study/weather.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace gnomon {
namespace row_builder {

using Names = std::vector<std::string_view>;

template <class List>
Names listed(const List& names) {
    return {names.begin(), names.end()};
}

// clang-format off
template <> Names choice_names<AlphaMode>() { return {"opaque", "mask", "blend"}; }
template <> Names choice_names<EnvironmentKind>() { return {"sky", "uniform", "map", "physical"}; }
template <> Names choice_names<EnvironmentShadows>() { return listed(environment_shadows_names); }
template <> Names choice_names<LightKind>() { return listed(column_of(light_kinds, &LightKindInfo::name)); }
template <> Names choice_names<Mode>() { return listed(mode_names); }
template <> Names choice_names<Sampling>() { return listed(sampling_names); }
template <> Names choice_names<Stack>() { return listed(stack_names); }
template <> Names choice_names<StudyMap>() { return listed(study_map_names); }
template <> Names choice_names<ToneMap>() { return listed(tone_map_names); }
template <> Names choice_names<TraversalMethod>() { return listed(walk_names); }
template <> Names choice_names<Unit>() { return listed(unit_names); }
// clang-format on

template <>
Names choice_names<View>() {
    Names names;
    for (const ViewInfo& view : all_views()) names.push_back(view.name);
    return names;
}

}  // namespace row_builder

namespace {

using row_builder::computed;
using row_builder::field;
using row_builder::nest;
using row_builder::optional_field;

constexpr Range up_to_half_turn{0, 180, false, "from 0 to 180 degrees"};
constexpr Range one_or_three_factors{.is_uniform = true};

FieldValue map_file_of(const Environment& environment) {
    return environment.shown_kind() == EnvironmentKind::map ? MapFile{environment.map} : FieldValue();
}

void set_map_file(Environment& environment, const FieldValue& value) {
    if (const MapFile* file = std::get_if<MapFile>(&value)) environment.map = file->map;
}

FieldValue date_of(const SunPlace& place) {
    return date_text(place);
}

void set_date(SunPlace& place, const FieldValue& value) {
    if (const std::string* text = std::get_if<std::string>(&value)) parse_date(*text, place);
}

// A place has a `zone`, or a `utc_offset`, or neither.
template <Clock Kind, auto Member>
FieldValue clock_of(const SunPlace& place) {
    return place.clock == Kind ? FieldValue(place.*Member) : FieldValue();
}

template <Clock Kind, auto Member>
void set_clock_kind(SunPlace& place, const FieldValue& value) {
    row_builder::assign(place.*Member, value);
    if (!is_absent(value) || place.clock == Kind) place.clock = is_absent(value) ? Clock::of_place : Kind;
}

// A day that is not set is empty text.
template <auto Member>
FieldValue study_day_of(const Settings& settings) {
    const std::optional<Day>& day = settings.study.*Member;
    return day ? day_text(*day) : std::string();
}

template <auto Member>
void set_study_day(Settings& settings, const FieldValue& value) {
    if (const std::string* text = std::get_if<std::string>(&value))
        settings.study.*Member = text->empty() ? std::nullopt : std::optional(parse_day(*text, {}));
}

FieldValue weather_of(const Settings& settings) {
    return weather_file(settings.study.weather);
}

void set_weather(Settings& settings, const FieldValue& value) {
    const WeatherFile* given = std::get_if<WeatherFile>(&value);
    if (given == nullptr) return;
    settings.study.weather = given->weather;
    // A recovery file gives only the path and the shift, which is all that a merge compares.
    if (!given->weather && !given->file.empty())
        settings.study.weather = std::make_shared<Weather>(Weather{.file = given->file, .given_shift = given->shift});
}

FieldValue clip_of(const Scene& scene) {
    return scene.playhead ? clip_text(*scene.geometry, scene.playhead->clip) : FieldValue();
}

void set_clip(Scene& scene, const FieldValue& value) try {
    const std::string* name = std::get_if<std::string>(&value);
    if (name == nullptr) return scene.playhead.reset();
    scene.playhead = Playhead{find_clip(*scene.geometry, *name), scene.playhead.value_or(Playhead()).seconds};
} catch (const Error&) {
    // The model was read again, and no longer has that clip.
}

FieldValue seconds_of(const Scene& scene) {
    return scene.playhead ? scene.playhead->seconds : FieldValue();
}

void set_seconds(Scene& scene, const FieldValue& value) {
    if (scene.playhead) row_builder::assign(scene.playhead->seconds, value);
}

FieldValue kernel_file_of(const Settings& settings) {
    const std::filesystem::path& file = settings.kernel.file;
    return file.empty() ? FieldValue() : (file.is_absolute() ? file : kernel_path(file)).string();
}

void set_kernel_file(Settings& settings, const FieldValue& value) {
    const std::string* file = std::get_if<std::string>(&value);
    settings.kernel.file = file != nullptr ? *file : "";
}

/// A panel's float, such as 0.300000012, stands for the shortest decimal that rounds to it.
FieldValue slider_value_of(const SliderValue& slider) {
    if (!slider.value) return {};
    for (int places = 0; places <= 22; ++places) {
        const double scale = std::pow(10.0, places);
        const double decimal = std::round(*slider.value * scale) / scale;
        if (decimal == *slider.value || static_cast<float>(decimal) == *slider.value) return decimal;
    }
    return *slider.value;
}

void set_slider_value(SliderValue& slider, const FieldValue& value) {
    const double* number = std::get_if<double>(&value);
    slider.value = number != nullptr ? std::optional(*number) : std::nullopt;
}

FieldValue work_group_of(const KernelChoice& choice) {
    return choice.group ? fmt::format("{}x{}", choice.group->width, choice.group->height) : FieldValue();
}

/// Text that is not WxH leaves it unset.
void set_work_group(KernelChoice& choice, const FieldValue& value) {
    const auto side = [](std::string_view digits) {
        uint32_t count = 0;
        const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), count);
        return error == std::errc() && stop == digits.data() + digits.size() && count <= max_group_side ? count : 0;
    };
    const std::string text = std::holds_alternative<std::string>(value) ? lower_case(std::get<std::string>(value)) : "";
    const std::vector<std::string_view> sides = split(text, 'x');
    const Size group = sides.size() == 2 ? Size{side(trimmed(sides[0])), side(trimmed(sides[1]))} : Size();
    choice.group = group.area() > 0 ? std::optional(group) : std::nullopt;
}

// The macros are one text, with NAME=VALUE on each line.
FieldValue macros_of(const KernelChoice& choice) {
    std::string lines;
    for (const auto& [name, value] : choice.macros) lines += fmt::format("{}={}\n", name, value);
    return lines.empty() ? FieldValue() : lines;
}

void set_macros(KernelChoice& choice, const FieldValue& value) {
    choice.macros.clear();
    if (!std::holds_alternative<std::string>(value)) return;
    for (const std::string_view line : split(std::get<std::string>(value), '\n')) {
        if (const size_t equals = line.find('='); equals != std::string_view::npos)
            choice.macros.emplace(line.substr(0, equals), line.substr(equals + 1));
    }
}

}  // namespace

// clang-format off
template <>
const std::vector<Row<Settings>>& rows_of() {
    static const std::vector<Row<Settings>> rows = [] {
        std::vector<Row<Settings>> all{
            field("zenith", &Settings::lighting, &Lighting::zenith).range(allowed::direction).undone_with(camera_pose)
                .option("--zenith", "X,Y,Z", "The world's up, for the sky, ground and sun, if it is not the camera's")
                .topics(topic::camera | topic::sun),
            field("exposure", &Settings::look, &Look::exposure).range(allowed::stops).tie("exposure"),
            // A file says so by having no `exposure`.
            field("auto_exposure", &Settings::look, &Look::auto_exposure).custom_syntax().tie("exposure"),

            field("render.mode", &Settings::transport, &Transport::mode).not_undoable()
                .option("--mode", "", "Lights and shadows, or all of the light by path tracing").topics(topic::transport),
            field("render.bounces", &Settings::transport, &Transport::bounces).range({0, max_bounces, false, "from 0 to 1024"})
                .option("--bounces", "N", "Surfaces that light may meet besides the one seen (default 8)")
                .topics(topic::transport).for_paths(),
            field("render.clamp", &Settings::transport, &Transport::clamp).range(allowed::non_negative)
                .option("--clamp", "RADIANCE", "The most that bounced light adds to a sample (default: no limit)")
                .topics(topic::transport).for_paths(),
            field("render.sampling", &Settings::transport, &Transport::sampling)
                .option("--sampling", "", "How paths find light; all converge to one picture")
                .topics(topic::transport).for_paths(),
            field("render.environment_shadows", &Settings::transport, &Transport::environment_shadows)
                .option("--environment-shadows", "", "Whether direct mode blocks the environment (default: only a panorama's sun)")
                .topics(topic::transport),

            computed("kernel.file", FieldType::text, kernel_file_of, set_kernel_file).custom_syntax().undone_with("view"),
            field("kernel.tone_mapped", &Settings::kernel, &KernelSettings::is_tone_mapped)
                .option("--tone-mapped", "", "Whether its picture is light (default: with --exposure or --tone-map)")
                .topics(topic::kernel),

            field("picture.view", &Settings::view).not_undoable().tie("view").option("--view", "NAME", "What to show; see below"),
            field("picture.tone_map", &Settings::look, &Look::tone_map).not_undoable()
                .option("--tone-map", "", "How bright light is fitted to the screen"),
            field("picture.samples", &Settings::samples).range({0, 1U << 23U, false, "from 0 to 8388608"}).not_undoable()
                .option("--samples", "N", "For each pixel; a single one goes through its centre").option_range({1, 1U << 23U}),
            field("picture.floor", &Settings::floor)
                .option("--floor", "", "A floor for show, with a soft shadow (default: under a lone model)"),
            field("picture.unit", &Settings::unit)
                .option("--unit", "", "What a length of 1 stands for (default: what the file says)")
                .topics(topic::picture | topic::sun),
            field("picture.north", &Settings::north).range({-360, 360, false, "from -360 to 360 degrees"})
                .option("--north", "DEG", "Clockwise to north from -Z, or from +Y where Z is up")
                .topics(topic::lights | topic::sun),

            computed("study.from", FieldType::text, study_day_of<&Study::from>, set_study_day<&Study::from>)
                .custom_syntax().tie("study's days"),
            computed("study.to", FieldType::text, study_day_of<&Study::to>, set_study_day<&Study::to>)
                .custom_syntax().tie("study's days"),
            field("study.step", &Settings::study, &Study::step).range({0, 1440, false, "from 0 to 1440 minutes"}),
            // It is spelled as `weather` and `weather_shift`.
            computed("study.weather", FieldType::text, weather_of, set_weather).custom_syntax(),
            field("study.without", &Settings::study, &Study::without).custom_syntax().tie("study's objects left out"),
            field("study.map", &Settings::study, &Study::map).not_undoable(),
            field("study.on", &Settings::grid, &GridChoice::on).custom_syntax().tie("study's objects"),
            field("study.grid", &Settings::grid, &GridChoice::spacing).range(allowed::non_negative),
            field("study.facing", &Settings::grid, &GridChoice::facing),
            field("study.threshold", &Settings::grid, &GridChoice::threshold).range(allowed::hour),
        };
        nest(all, "camera.", rows_of<Camera>(), [](auto& settings) -> auto& { return settings.camera; });
        nest(all, "environment.", rows_of<Environment>(), [](auto& settings) -> auto& { return settings.lighting.environment; });
        nest(all, "ground.", rows_of<Ground>(), [](auto& settings) -> auto& { return settings.lighting.ground; });
        return all;
    }();
    return rows;
}

template <>
const std::vector<Row<Camera>>& rows_of() {
    static const std::vector<Row<Camera>> rows{
        field("eye", &Camera::eye).not_undoable().tie(camera_pose)
            .option("--eye", "X,Y,Z", "Where the camera is, in the file's own coordinates").topics(topic::camera),
        field("target", &Camera::target).not_undoable().tie(camera_pose)
            .option("--target", "X,Y,Z", "What it looks at").topics(topic::camera),
        field("up", &Camera::up).range(allowed::direction).not_undoable().tie(camera_pose)
            .option("--up", "X,Y,Z", "Which way is up (default 0,1,0; 0,0,1 sets a Z-up model upright)")
            .topics(topic::camera | topic::sun),
        field("fov", &Camera::fov).range({0, 180, true, "between 0 and 180 degrees"})
            .option("--fov", "DEG", "The vertical field of view").option_range({1e-6, 179}).topics(topic::camera),
        field("near", &Camera::near_clip).range(allowed::non_negative).not_undoable().tie(camera_pose)
            .option("--near", "LENGTH", "Hide what is less than this far ahead of the eye").topics(topic::camera),
        field("aperture", &Camera::aperture).range(allowed::non_negative)
            .option("--aperture", "LENGTH", "In path mode, the lens's diameter, for depth of field")
            .topics(topic::camera).for_paths(),
        field("focus", &Camera::focus).range(allowed::non_negative)
            .option("--focus", "LENGTH", "How far ahead things are sharp (default: at the target)")
            .topics(topic::camera).for_paths(),
        // Zooming changes this height.
        field("orthographic", &Camera::orthographic).range(allowed::non_negative).not_undoable().tie(camera_pose),
        field("section_point", &Camera::section, &Section::point).not_undoable().tie("section"),
        field("section_normal", &Camera::section, &Section::normal).not_undoable().tie("section"),
    };
    return rows;
}

template <>
const std::vector<Row<NamedCamera>>& rows_of() {
    static const std::vector<Row<NamedCamera>> rows = [] {
        std::vector<Row<NamedCamera>> all{field("name", &NamedCamera::name)};
        nest(all, "", rows_of<Camera>(), [](auto& named) -> auto& { return named.camera; });
        // Flying never moves a named camera, so each change to one is deliberate.
        for (Field& row : all) row.is_undoable = true;
        return all;
    }();
    return rows;
}

template <>
const std::vector<Row<Environment>>& rows_of() {
    static const std::vector<Row<Environment>> rows{
        field("kind", &Environment::kind).tie("environment"),
        field("color", &Environment::color).range(allowed::non_negative),
        field("intensity", &Environment::intensity).range(allowed::non_negative)
            .option("--environment-intensity", "FACTOR", "Scales the environment").topics(topic::lights),
        field("rotation", &Environment::rotation)
            .option("--environment-rotation", "DEG", "Turns its picture clockwise, seen from above").topics(topic::lights),
        field("turbidity", &Environment::turbidity).range({2, 10, false, "from 2 to 10"})
            .option("--turbidity", "T", "Of the physical sky, from 2 for clear air to 10 for haze (default 3)")
            .topics(topic::lights),
        computed("file", FieldType::text, map_file_of, set_map_file).custom_syntax().tie("environment"),
    };
    return rows;
}

template <>
const std::vector<Row<Ground>>& rows_of() {
    static const std::vector<Row<Ground>> rows{
        field("height", &Ground::height)
            .option("--ground-height", "H", "The ground plane, at this height").topics(topic::lights),
        field("color", &Ground::color).range(allowed::fraction)
            .option("--ground-color", "R,G,B", "The ground plane, in this colour").topics(topic::lights),
    };
    return rows;
}

template <>
const std::vector<Row<Light>>& rows_of() {
    static const std::vector<Row<Light>> rows = [] {
        std::vector<Row<Light>> all{
            field("kind", &Light::kind),
            field("name", &Light::name),
            field("position", &Light::position),
            field("direction", &Light::direction).range(allowed::direction).overridden_by("place"),
            field("color", &Light::color).range(allowed::non_negative),
            field("intensity", &Light::intensity).range(allowed::non_negative),
            field("angle", &Light::angle).range(up_to_half_turn),
            field("inner_angle", &Light::inner_angle).range(up_to_half_turn).tie("cone"),
            field("outer_angle", &Light::outer_angle).range(up_to_half_turn).tie("cone"),
            field("radius", &Light::radius).range(allowed::non_negative),
            field("size", &Light::size).range(allowed::non_negative),
            field("shades_unlit", &Light::shades_unlit),
        };
        nest(all, "place.", rows_of<SunPlace>(), [](auto& light) -> auto& { return light.place; });
        return all;
    }();
    return rows;
}

template <>
const std::vector<Row<SunPlace>>& rows_of() {
    static const std::vector<Row<SunPlace>> rows{
        // Places, dates and times are read in any of their usual spellings.
        field("latitude", &SunPlace::latitude).custom_syntax().tie("site"),
        field("longitude", &SunPlace::longitude).custom_syntax().tie("site"),
        computed("date", FieldType::text, date_of, set_date).custom_syntax(),
        field("time", &SunPlace::hour).custom_syntax(),
        computed("zone", FieldType::text, clock_of<Clock::named_zone, &SunPlace::zone>,
                 set_clock_kind<Clock::named_zone, &SunPlace::zone>).custom_syntax().tie("clock"),
        computed("utc_offset", FieldType::float64, clock_of<Clock::fixed_offset, &SunPlace::utc_offset>,
                 set_clock_kind<Clock::fixed_offset, &SunPlace::utc_offset>).custom_syntax().tie("clock"),
        field("north", &SunPlace::north),
    };
    return rows;
}

template <>
const std::vector<Row<Scene>>& rows_of() {
    static const std::vector<Row<Scene>> rows{
        computed("animation.clip", FieldType::text, clip_of, set_clip).not_undoable().tie("animation"),
        computed("animation.at", FieldType::float64, seconds_of, set_seconds).range(allowed::non_negative)
            .not_undoable().tie("animation"),
    };
    return rows;
}

template <>
const std::vector<Row<SliderValue>>& rows_of() {
    static const std::vector<Row<SliderValue>> rows{
        computed("value", FieldType::float64, slider_value_of, set_slider_value),
    };
    return rows;
}

template <>
const std::vector<Row<KernelChoice>>& rows_of() {
    static const std::vector<Row<KernelChoice>> rows{
        computed("work_group", FieldType::text, work_group_of, set_work_group)
            .option("--work-group", "WxH", "For every per-pixel kernel, or KERNEL=WxH for one; a list of rays takes its area"),
        optional_field("stack", &KernelChoice::stack)
            .option("--stack", "", "The memory in which rays keep their stacks; after KERNEL=, for that kernel only"),
        optional_field("walk", &KernelChoice::walk)
            .option("--walk", "", "How rays go through the tree; after KERNEL=, for that kernel only"),
        computed("macros", FieldType::text, macros_of, set_macros).custom_syntax(),
    };
    return rows;
}

template <>
const std::vector<Row<Object>>& rows_of() {
    static const std::vector<Row<Object>> rows{
        field("hidden", &Object::hidden),
        field("casts_shadow", &Object::casts_shadow),
        field("offset", &Object::offset),
        field("rotate", &Object::rotate),
        field("scale", &Object::scale).range(one_or_three_factors),
        field("pivot", &Object::pivot),
    };
    return rows;
}

template <>
const std::vector<Row<Material>>& rows_of() {
    static const std::vector<Row<Material>> rows{
        field("color", &Material::color).range(allowed::fraction),
        field("metallic", &Material::metallic).range(allowed::fraction),
        field("roughness", &Material::roughness).range(allowed::fraction),
        field("specular", &Material::specular).range(allowed::fraction),
        field("emission", &Material::emission).range(allowed::non_negative),
        field("ior", &Material::ior).range({1, 100, false, "from 1 to 100"}),
        field("alpha", &Material::alpha).range(allowed::fraction),
        field("alpha_mode", &Material::alpha_mode),
        field("transmission", &Material::transmission).range(allowed::fraction),
        field("thin", &Material::thin),
        field("volume_color", &Material::volume_color).range(allowed::fraction),
        field("volume_distance", &Material::volume_distance).range(allowed::positive),
        field("coat", &Material::coat).range(allowed::fraction),
        field("coat_roughness", &Material::coat_roughness).range(allowed::fraction),
    };
    return rows;
}

template <>
const std::vector<Row<ModelSource>>& rows_of() {
    static const std::vector<Row<ModelSource>> rows{
        field("builtin", &ModelSource::builtin),
        field("translate", &ModelSource::translate),
        field("rotate", &ModelSource::rotate),
        field("scale", &ModelSource::scale).range(one_or_three_factors),
    };
    return rows;
}

template <>
const std::vector<Row<ModelCopy>>& rows_of() {
    static const std::vector<Row<ModelCopy>> rows{
        field("translate", &ModelCopy::translate),
        field("rotate", &ModelCopy::rotate),
        field("scale", &ModelCopy::scale).range(one_or_three_factors),
    };
    return rows;
}

template <>
const std::vector<Row<Sphere>>& rows_of() {
    static const std::vector<Row<Sphere>> rows{
        field("center", &Sphere::center),
        field("radius", &Sphere::radius).range(allowed::positive),
    };
    return rows;
}
// clang-format on

const Row<Settings>& setting(std::string_view key) {
    for (const Row<Settings>& row : rows_of<Settings>()) {
        if (row.key == key) return row;
    }
    throw std::logic_error(fmt::format("no setting has the key {}", key));
}

std::filesystem::path kernel_path(const std::filesystem::path& file) {
    const std::filesystem::path whole = std::filesystem::absolute(file);
    std::error_code unknown;
    const std::filesystem::path folder = std::filesystem::weakly_canonical(whole.parent_path(), unknown);
    return unknown ? whole : folder / whole.filename();
}

WeatherFile weather_file(const std::shared_ptr<const Weather>& weather) {
    return weather ? WeatherFile{weather->file, weather->given_shift, weather} : WeatherFile();
}

bool is_plain(const Field& setting) {
    constexpr std::array<std::string_view, 5> others{"camera", "environment", "ground", "zenith", "exposure"};
    const std::string_view top_level_key = setting.table().empty() ? setting.name() : setting.table();
    return !setting.has_custom_syntax && std::count(others.begin(), others.end(), top_level_key) == 0;
}

std::vector<std::string_view> plain_tables() {
    std::vector<std::string_view> tables;
    for (const Field& row : rows_of<Settings>()) {
        if (is_plain(row) && !is_of_study(row) && !is_of_kernel(row) &&
            std::count(tables.begin(), tables.end(), row.table()) == 0)
            tables.push_back(row.table());
    }
    return tables;
}

}  // namespace gnomon
