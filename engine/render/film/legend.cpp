#include "engine/render/film/legend.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/render/device/frame_setup.h"
#include "engine/render/device/map_sources.h"
#include "engine/render/film/bands.h"
#include "engine/scene/calendar.h"
#include "engine/scene/light_kinds.h"
#include "engine/scene/units.h"
#include "engine/study/weather.h"
#include "engine/support/text.h"
#include "engine/user_kernel/user_kernel.h"
#include "kernels/film/summary_types.h"

namespace gnomon {
namespace {

static_assert(static_cast<int>(ToneMap::none) == TONE_MAP_NONE);

constexpr Stops dark_to_light{vec3(0), vec3(0.25F), vec3(0.5F), vec3(0.75F), vec3(1)};
constexpr Stops light_to_dark{vec3(1), vec3(0.79F), vec3(0.58F), vec3(0.37F), vec3(0.16F)};
constexpr vec3 red(0.90F, 0.27F, 0.20F);
constexpr vec3 blue(0.22F, 0.45F, 0.80F);
constexpr vec3 amber(0.93F, 0.70F, 0.18F);

/// The one description of a view's colours, from which both the legend and the kernel's look are made.
struct Colors {
    std::string title;
    uint32_t palette = PALETTE_LIGHT;
    Stops stops{};
    dvec3 low{0};
    dvec3 high{1};
    std::array<std::string_view, PALETTE_STOPS> labels{};  ///< one for each category or channel
    std::string no_value;
    float relief = 0.35F;
    vec3 background{0.09F, 0.10F, 0.12F};
    std::optional<Bands> bands;
};

Colors ramp(std::string_view title, double high, std::string_view no_value = {}) {
    return {.title = std::string(title),
            .palette = PALETTE_RAMP,
            .stops = heat_stops,
            .high = dvec3(high),
            .no_value = std::string(no_value),
            .relief = 0.15F};
}

Colors categories(std::string_view title, const Stops& stops,
                  const std::array<std::string_view, PALETTE_STOPS>& labels) {
    return {.title = std::string(title), .palette = PALETTE_CATEGORIES, .stops = stops, .labels = labels};
}

Colors vectors(std::string_view title, const dvec3& low, const dvec3& high) {
    return {
        .title = std::string(title), .palette = PALETTE_VECTOR, .low = low, .high = high, .labels = {"x", "y", "z"}};
}

Colors study_map(View view, const Settings& settings) {
    const Column column{view == View::sky         ? Quantity::sky
                        : view == View::sun_hours ? Quantity::hours
                                                  : Quantity::irradiation,
                        compares(settings, view) ? settings.study.map : StudyMap::with};
    const std::shared_ptr<const MapSources> sources = sums_days(view) ? MapSources::of(settings, view) : nullptr;
    const double max_value = sources != nullptr ? sources->max_value() : 1;
    // Few places lose more than half of the maximum, so a map of differences spans half the range.
    const Bands bands(column, column.map == StudyMap::difference ? max_value / 2 : max_value);
    const bool has_failed = sources != nullptr && !sources->error().empty();
    return {.title = std::string(bands.title()),
            .palette = bands.diverges() ? uint32_t{PALETTE_DIVERGING} : PALETTE_RAMP,
            .stops = bands.stops(),
            .low = dvec3(bands.low),
            .high = dvec3(bands.high()),
            .no_value = has_failed ? sources->error() : std::string(bands.diverges() ? "no change" : ""),
            .relief = 0.5F,
            .bands = bands};
}

Colors depths(const Settings& settings, const Bounds& bounds) {
    const double to_center = glm::distance(settings.camera.eye, bounds.center());
    const double far = std::max(to_center + bounds.diagonal() / 2, 1e-30);
    const double near = std::clamp(to_center - bounds.diagonal() / 2, far / 50, far / 1.01);
    return {.title = "Distance from the eye",
            .palette = PALETTE_LOG_RAMP,
            .stops = light_to_dark,
            .low = dvec3(near),
            .high = dvec3(far),
            .relief = 0,
            .background = vec3(0)};
}

Colors watch_map(const Settings& settings, const FilmSummary& summary) {
    const std::optional<uint32_t> shown = shown_watch(settings);
    if (!shown) return {.title = "The kernel has no WATCH", .palette = PALETTE_VECTOR};
    const WatchedCall& call = settings.kernel.source->calls[*shown];
    std::string title = fmt::format("Line {}: {}", call.where.number, call.text);
    if (summary.components > 1 && summary.channels == 1)
        title =
            fmt::format("Line {}, element {}: {}", call.where.number, settings.kernel.component.value_or(0), call.text);
    dvec3 low = summary.low;
    dvec3 high = summary.high;
    for (int channel = 0; channel < 3; ++channel) {
        if (low[channel] == high[channel]) high[channel] += std::max(std::abs(low[channel]), 1.0);
        // The ends move outward to round numbers, by a tenth of the range at most.
        const double step = std::pow(10, std::floor(std::log10(high[channel] - low[channel])) - 1);
        constexpr double rounding = 1e-4;
        low[channel] = step * std::floor(low[channel] / step + rounding);
        high[channel] = step * std::ceil(high[channel] / step - rounding) + 0.0;
    }
    Colors colors = vectors(title, low, high);
    std::fill(colors.labels.begin() + (summary.channels > 1 ? summary.channels : 0), colors.labels.end(), "");
    if (summary.channels == 1) {
        colors.palette = PALETTE_ANY_RAMP;
        colors.stops = heat_stops;
        colors.relief = 0;
    }
    colors.background = vec3(0.3F);
    return colors;
}

Colors colors_for(View view, const Settings& settings, const Scene& scene, const Bounds& bounds,
                  const FilmSummary& summary) {
    const double size = std::max(bounds.diagonal(), 1e-30);
    const double many_steps =
        10 * std::ceil(
                 0.7 *
                 std::log2(primitive_count(scene) * (1.0 + static_cast<double>(scene.geometry->instances.size())) + 2));
    const Light* light = chosen_light(settings);
    switch (view) {
        case View::shaded: return {"Shaded"};
        case View::light: return {"As the light sees it"};
        case View::shadow:
            return {.title = "Share of the light seen",
                    .palette = PALETTE_RAMP,
                    .stops = dark_to_light,
                    .relief = 0,
                    .background = vec3(1)};
        case View::reason:
            return categories(
                "Why it is dark", {plain_color, red, blue, amber},
                {"lit", "blocked", "faces away", light != nullptr ? info_of(light->kind).unlit_label : ""});
        case View::blocker:
            return {
                .title = "Blocker, in its object's colour", .palette = PALETTE_NUMBERS, .no_value = "no object blocks"};
        case View::blocker_distance:
            return {.title = "Distance to the blocker",
                    .palette = PALETTE_LOG_RAMP,
                    .stops = heat_stops,
                    .low = dvec3(size / 1e4),
                    .high = dvec3(size),
                    .no_value = "not blocked"};
        case View::self_shadow: return categories("Self-shadowing", {plain_color, red}, {"none", "suspected"});
        case View::shadow_cost: return ramp("Steps of the shadow ray", many_steps, "no ray needed");
        case View::sun_hours:
        case View::sky:
        case View::irradiation: return study_map(view, settings);
        case View::disagree:
            return categories("Tree against exhaustive", {plain_color, red, blue},
                              {"they agree", "the hit differs", "the shadow differs"});
        case View::depth: return depths(settings, bounds);
        case View::position:
            if (bounds.empty()) return vectors("Position", dvec3(0), dvec3(1));
            return vectors("Position", bounds.min, glm::max(bounds.max, bounds.min + 1e-3 * size));
        case View::normal: return vectors("Shading normal", dvec3(-1), dvec3(1));
        case View::geometric_normal: return vectors("Geometric normal", dvec3(-1), dvec3(1));
        case View::uv:
            return {.title = "Texture coordinates, repeating", .palette = PALETTE_REPEATING, .labels = {"u", "v"}};
        case View::object:
            return {
                .title = "Object", .palette = PALETTE_NUMBERS, .no_value = settings.lighting.ground ? "ground" : ""};
        case View::back_faces: return categories("Side seen", {plain_color, red}, {"front", "back"});
        case View::steps: return ramp("Steps of the primary ray", many_steps);
        case View::imbalance: return ramp("Share of steps spent waiting", 1);
        case View::kernel: return {settings.kernel.source ? settings.kernel.source->signature.name : "Your kernel"};
        case View::earlier_kernel: return {"Before the last save"};
        case View::watch: return watch_map(settings, summary);
    }
    return {};
}

/// Pairs of a sort key and an object. The lowest keys are listed first.
using Ranking = std::vector<std::pair<double, uint32_t>>;

void add_objects(Ranking ranking, std::string_view best, const Scene& scene, Legend& legend) {
    constexpr size_t max_listed = 10;
    const size_t shown = std::min(max_listed, ranking.size());
    std::partial_sort(ranking.begin(), ranking.begin() + static_cast<std::ptrdiff_t>(shown), ranking.end());
    for (size_t i = 0; i < shown; ++i) {
        legend.swatches.push_back({color_of_object(ranking[i].second), scene.objects[ranking[i].second].name});
    }
    if (shown < ranking.size()) legend.title += fmt::format(" (the {} {} of {})", shown, best, ranking.size());
}

void add_faults(const FilmSummary& summary, Legend& legend) {
    for (uint32_t kind = 0; kind < FAULT_KINDS; ++kind) {
        const uint64_t count = summary.faults.at(kind).count;
        const vec3 color(shared::color_of_fault(kind, 0), shared::color_of_fault(kind, 1),
                         shared::color_of_fault(kind, 2));
        if (count > 0)
            legend.swatches.push_back(
                {color, fmt::format("{}: {} pixel{}", pixel_fault_names.at(kind), count, count == 1 ? "" : "s")});
    }
}

/// The largest objects are the ones that a user most likely looks for.
Ranking by_size(const Scene& scene) {
    Ranking ranking;
    for (uint32_t i = 0; i < scene.objects.size(); ++i) {
        if (!scene.objects[i].hidden) ranking.emplace_back(-scene.objects[i].bounds.diagonal(), i);
    }
    return ranking;
}

Ranking by_shadow(const BlockerCounts& blockers, const Scene& scene) {
    Ranking ranking;
    for (const auto& [object, pixels] : blockers) {
        // In the window, the counts may still be those of the previous scene.
        if (object < scene.objects.size()) ranking.emplace_back(-static_cast<double>(pixels), object);
    }
    return ranking;
}

/// Null unless the view depends on a sun with a geographic place.
const SunPlace* place_in(View view, const Settings& settings) {
    const bool has_any = sums_days(view) || view == View::shaded;
    const Light* light = has_any ? placed_sun(settings) : is_about_one_light(view) ? chosen_light(settings) : nullptr;
    return light != nullptr && light->place ? &*light->place : nullptr;
}

std::string days_note(const Study& study, const SunPlace& place) {
    const Days days = unchecked_days_of(study, place);
    return days.count() == 1 ? fmt::format("{} ({})", days_text(days), clock_text(place)) : days_text(days);
}

}  // namespace

std::string objects_text(const Scene& scene, std::span<const uint32_t> objects) {
    if (objects.empty() || objects.back() >= scene.objects.size()) return "nothing";
    for (const ObjectGroup& group : scene.geometry->groups) {
        const bool is_it = group.first_object == objects.front() && group.object_count == objects.size() &&
                           objects.back() - objects.front() + 1 == objects.size();
        if (is_it && objects.size() > 1) return group.name;
    }
    const std::string& first = scene.objects[objects.front()].name;
    if (objects.size() == 2) return fmt::format("{} and {}", first, scene.objects[objects.back()].name);
    return objects.size() == 1 ? first : fmt::format("{} and {} more", first, objects.size() - 1);
}

Legend legend_of(const Bands& bands, const Scene& scene, std::span<const uint32_t> without) {
    Legend legend{.title = std::string(bands.title()), .ticks = bands.ticks(), .is_banded = true};
    if (!without.empty())
        legend.title += fmt::format(", {} {}", bands.column.map == StudyMap::without ? "without" : "with",
                                    objects_text(scene, without));
    for (uint32_t band = 0; band < bands.count; ++band) legend.ramp.push_back(bands.color(band));
    return legend;
}

std::string hex_of(const vec3& color) {
    const glm::ivec3 bytes = glm::round(255.0F * glm::clamp(color, 0.0F, 1.0F));
    return fmt::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b);
}

size_t tick_stride(const Legend& legend, double bar_width, double label_width) {
    if (!legend.is_banded) return 1;
    const size_t bands = legend.ramp.size();
    size_t stride = 1;
    // The middle of a diverging bar keeps its label.
    const bool diverges = legend.ticks.front() != "0";
    while (stride < bands / 2 &&
           (static_cast<double>(stride) * bar_width < 1.5 * label_width * static_cast<double>(bands) ||
            (diverges && bands / 2 % stride != 0)))
        ++stride;
    return stride;
}

vec3 color_of_object(uint32_t object) {
    return {shared::color_of_number(object, 0), shared::color_of_number(object, 1), shared::color_of_number(object, 2)};
}

bool is_about_one_light(View view) {
    const Needs needs = info_of(view).needs;
    return view == View::light || view == View::sun_hours || needs == Needs::one_light || needs == Needs::blocker ||
           needs == Needs::shadow_steps || needs == Needs::both_tracers;
}

Legend legend_for(View view, const Settings& settings, const Scene& scene, const Bounds& bounds,
                  const BlockerCounts& blockers, const FilmSummary& summary) {
    const Colors colors = colors_for(view, settings, scene, bounds, summary);
    Legend legend = colors.bands ? legend_of(*colors.bands, scene, settings.study.without) : Legend{colors.title};
    if (const SunPlace* place = place_in(view, settings)) {
        legend.note = sums_days(view) ? days_note(settings.study, *place) : moment_text(*place);
        legend.place = place_text(*place) + ", " + north_text(*place);
    }
    if (view == View::irradiation && settings.study.weather) {
        if (const std::string shift = shift_text(*settings.study.weather); !shift.empty())
            legend.note += ", weather " + shift;
    }
    const bool has_lengths = view == View::depth || view == View::blocker_distance || view == View::position;
    const Unit unit = has_lengths ? unit_of(scene, settings) : Unit::unknown;
    if (!colors.bands &&
        (colors.palette == PALETTE_RAMP || colors.palette == PALETTE_ANY_RAMP || colors.palette == PALETTE_LOG_RAMP)) {
        legend.ramp.assign(colors.stops.begin(), colors.stops.end());
        const double low = colors.low.x;
        const double high = colors.high.x;
        for (const double tick :
             {low, colors.palette == PALETTE_LOG_RAMP ? std::sqrt(low * high) : (low + high) / 2, high}) {
            legend.ticks.push_back(view == View::watch
                                       ? fmt::format("{:.7g}", std::abs(tick) < 1e-9 * (high - low) ? 0 : tick)
                                       : length_text(tick, unit, 3));
        }
    }
    if (view == View::object) add_objects(by_size(scene), "largest", scene, legend);
    if (view == View::blocker) add_objects(by_shadow(blockers, scene), "widest shadows", scene, legend);
    for (int i = 0; i < PALETTE_STOPS && !colors.labels[i].empty(); ++i) {
        if (colors.palette == PALETTE_CATEGORIES) {
            legend.swatches.push_back({colors.stops[i], std::string(colors.labels[i])});
        } else {
            legend.swatches.push_back({vec3(i == 0, i == 1, i == 2),
                                       fmt::format("{} from {} to {}", colors.labels[i], decimal_text(colors.low[i], 7),
                                                   length_text(colors.high[i], unit, 7))});
        }
    }
    if (!colors.no_value.empty()) legend.swatches.push_back({plain_color, colors.no_value});
    if (view == View::watch) legend.swatches.push_back({colors.background, "not reached"});
    // In a split, the user's side is the one that can be faulty.
    if (shows_user_kernel(settings) ? is_users(view) : info_of(view).needs == Needs::all_lights)
        add_faults(summary, legend);
    return legend;
}

shared::Look look_for(View view, const Settings& settings, const Scene& scene, const Bounds& bounds,
                      const FilmSummary& summary) {
    const Colors colors = colors_for(view, settings, scene, bounds, summary);
    const bool is_exposed = is_tone_mapped(settings, view);
    const dvec3 origin = view == View::position ? scene.geometry->origin : dvec3(0);
    shared::Look look{
        .no_value = vec4(plain_color, 1),
        .background = vec4(colors.background, 1),
        .low = vec4(colors.low - origin, 0),
        .high = vec4(colors.high - origin, 0),
        .palette = colors.palette,
        .tone_map = static_cast<uint32_t>(is_exposed ? settings.look.tone_map : ToneMap::none),
        .gain = is_exposed ? std::exp2(settings.look.exposure) : 1,
        .relief = colors.relief,
        .is_transparent = settings.transparent,
        .bands = colors.bands ? colors.bands->count : 0,
    };
    for (size_t i = 0; i < PALETTE_STOPS; ++i) look.stops[i] = vec4(colors.stops[i], 1);
    return look;
}

}  // namespace gnomon
