#include "app/report/report.h"

#include <absl/strings/escaping.h>

#include <algorithm>

#include "app/report/html.h"
#include "app/report/plans.h"
#include "app/report/study_files.h"
#include "engine/formats/png.h"
#include "engine/render/film/legend.h"
#include "engine/scene/calendar.h"
#include "engine/scene/sun.h"
#include "engine/scene/time_zones.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

constexpr std::string_view style = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #1d2026; max-width: 70em; margin: 2.5em auto; padding: 0 1.5em;
  print-color-adjust: exact; -webkit-print-color-adjust: exact }
h1 { font-size: 1.9em; margin: 0 } h2 { font-size: 1.2em; margin: 2em 0 .6em; break-after: avoid }
h1, dd, .lead, figcaption, td:first-child, pre { overflow-wrap: anywhere }
.lead { font-size: 1.15em } .note, dt, .ticks { color: #5c626d }
dl { display: grid; grid-template-columns: 9.5em auto; gap: .2em 1em } dt { grid-column: 1 } dd { grid-column: 2; margin: 0 }
.wide { overflow-x: auto; margin-bottom: 1.4em } tr { break-inside: avoid }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: .93em }
th, td { padding: .25em .6em; text-align: right; border-bottom: 1px solid #dcdfe4 } td { white-space: nowrap }
th { vertical-align: bottom } th[colspan] { text-align: center } .parts th { font-weight: normal; color: #5c626d }
.first { border-left: 1px solid #dcdfe4 } .group td { padding-top: 1.4em }
td:first-child, th:first-child { text-align: left; white-space: normal; min-width: 7em; padding-left: 0 }
.maps { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1.5em; margin-bottom: 1.5em; break-inside: avoid }
.two { grid-template-columns: repeat(2, 1fr) }
figure { margin: 0; min-width: 0 } figcaption { font-weight: 600; margin-top: .3em } figure .note { margin: 0 }
img { width: 100%; border: 1px solid #dcdfe4; box-sizing: border-box; display: block }
.bands, .ticks { display: flex } .bands { margin: .5em 1.44em 0 } .bands i { flex: 1; height: .9em }
.ticks { justify-content: space-between; font-size: .72em; margin: 0 2em }
.ticks span { width: 0; display: flex; justify-content: center }
.key { break-after: avoid } .key span { display: inline-block; margin-right: 1.5em }
.key i { display: inline-block; width: 1.6em; height: .9em; margin-right: .4em }
pre { white-space: pre-wrap; background: #f3f4f6; padding: .8em; break-inside: avoid }
@media screen and (max-width: 44em) { .maps { grid-template-columns: 1fr } }
@page { margin: 15mm }
@media print { body { margin: 0; padding: 0; font-size: 10.5px } .wide { overflow: visible } th, td { padding: .2em .4em } }
)";

/// One view of the study's scene, and of the scene that it is compared with.
struct PlanPair {
    std::string title;
    StudyPlan after;
    StudyPlan before = after;
    std::vector<SunPlace> moments;  ///< if it shows shadows
};

/// The March equinox and the solstices that the study covers, or else its first day.
std::vector<Day> shadow_days(const Days& days) {
    using namespace std::chrono;
    std::vector<month_day> wanted{March / 21, June / 21, December / 21};
    std::vector<Day> found;
    for (Day each = days.first; each <= days.last && !wanted.empty(); each += std::chrono::days(1)) {
        const year_month_day date(each);
        if (std::erase(wanted, date.month() / date.day()) > 0) found.push_back(each);
    }
    return found.empty() ? std::vector{days.first} : found;
}

std::vector<SunPlace> shadow_moments(const StudyResult& result) {
    std::vector<SunPlace> moments;
    for (const Day day : shadow_days(result.days())) {
        for (const double hour : {9, 12, 15}) {
            SunPlace& moment = moments.emplace_back(on_day(result.place, day));
            moment.hour = hour;
            set_clock(moment);
        }
    }
    return moments;
}

bool has_walls(const StudyResult& result) {
    double steep = 0;
    double all = 0;
    for (const Sensor& sensor : result.sensors.all) {
        all += sensor.area;
        if (std::abs(glm::dot(dvec3(sensor.normal), glm::normalize(result.zenith))) < 0.5) steep += sensor.area;
    }
    return steep >= all / 20;
}

std::vector<PlanPair> aimed_plans(const Scene& scene, const StudyResult& result, Unit unit) {
    std::vector<PlanPair> plans;
    const auto add = [&](std::string title, std::optional<double> bearing, double room = 1.3) {
        plans.push_back({std::move(title), StudyPlan(scene, result, unit, bearing, room)});
    };
    add("Plans", std::nullopt);
    if (has_walls(result)) {
        const bool is_north = result.place.latitude >= 0;
        add(is_north ? "From the south-east" : "From the north-east", is_north ? 140 : 40);
        add(is_north ? "From the north-west" : "From the south-west", is_north ? 320 : 220);
    }
    add("Shadows", std::nullopt, 2);
    plans.back().moments = shadow_moments(result);
    return plans;
}

/// Draws the scene that the study compares with, and then gives the renderer its own scene back.
void draw_before(Renderer& renderer, const Scene& scene, const Scene& before, std::vector<PlanPair>& plans) {
    try {
        renderer.device().set_scene(before);
        for (PlanPair& plan : plans) plan.before.draw(renderer, plan.moments);
    } catch (...) {
        renderer.device().set_scene(scene);
        throw;
    }
    renderer.device().set_scene(scene);
}

Scene with_hidden(Scene scene, const std::vector<uint32_t>& objects) {
    for (const uint32_t object : objects) scene.objects.at(object).hidden = true;
    return scene;
}

std::string figure(const Still& still, const std::string& caption, const std::string& note,
                   const std::string& bar = "") {
    return fmt::format(
        "<figure><img alt=\"{0}\" src=\"data:image/png;base64,{1}\">\n"
        "{2}<figcaption>{0}</figcaption><p class=\"note\">{3}</p></figure>\n",
        escaped(caption), absl::Base64Escape(encode_png(still.size, still.rgba)), bar, note);
}

/// In rows of three, which a printed page keeps whole.
std::string figure_rows(const std::vector<std::string>& figures) {
    std::string html;
    for (size_t i = 0; i < figures.size(); ++i) {
        if (i % 3 == 0) html += fmt::format("<div class=\"maps{}\">\n", figures.size() == 2 ? " two" : "");
        html += figures[i];
        if (i % 3 == 2 || i + 1 == figures.size()) html += "</div>\n";
    }
    return html;
}

std::string color_bar(const Legend& legend) {
    constexpr double width_in_letters = 40;
    std::string html = "<div class=\"bands\">";
    for (const vec3& color : legend.ramp) html += fmt::format("<i style=\"background:{}\"></i>", hex_of(color));
    html += "</div><div class=\"ticks\">";
    size_t letters = 0;
    for (const std::string& tick : legend.ticks) letters = std::max(letters, tick.size());
    const size_t stride = tick_stride(legend, width_in_letters, static_cast<double>(letters));
    for (size_t i = 0; i < legend.ticks.size(); ++i)
        html += fmt::format("<span>{}</span>", i % stride == 0 ? legend.ticks[i] : "");
    return html + "</div>";
}

/// The objects that the study leaves out, in few enough letters for a caption.
std::string left_out_text(const StudyResult& result, const Scene& scene) {
    constexpr size_t max_letters = 30;
    std::string names = objects_text(scene, result.study.without);
    if (names.size() <= max_letters) return names;
    const size_t count = result.study.without.size();
    return count == 1 ? "the object" : fmt::format("the {} objects", count);
}

std::string map_caption(const Bands& bands, const StudyResult& result, const Scene& scene) {
    std::string title(bands.title());
    const StudyMap map = bands.column.map;
    if (!result.compares() || map == StudyMap::difference) return title;
    if (!result.versus.empty()) return title + (map == StudyMap::with ? ", after" : ", before");
    return title + (map == StudyMap::with ? ", with " : ", without ") + left_out_text(result, scene);
}

std::string maps(const PlanPair& plan, const StudyResult& result, const Scene& scene) {
    std::vector<std::string> figures;
    for (const Quantity quantity : {Quantity::hours, Quantity::sky, Quantity::irradiation}) {
        if (quantity == Quantity::irradiation && !result.study.weather) continue;
        for (const StudyMap map : {StudyMap::without, StudyMap::with, StudyMap::difference}) {
            if (map != StudyMap::with && !result.compares()) continue;
            const Bands bands = bands_for(result, {quantity, map});
            figures.push_back(figure((map == StudyMap::without ? plan.before : plan.after).painted(bands),
                                     map_caption(bands, result, scene), bands.diverges() ? "Grey is no change." : "",
                                     color_bar(legend_of(bands, scene, {}))));
        }
    }
    return figure_rows(figures);
}

std::string shadow_plans(const PlanPair& plan, const StudyResult& result, const Scene& scene) {
    std::string key;
    const auto add_key = [&](const vec3& color, const std::string& text) {
        key += fmt::format("<span><i style=\"background:{}\"></i>{}</span>", hex_of(color), escaped(text));
    };
    if (!result.versus.empty()) {
        add_key(shadow_color::unchanged, "Shadow before and after");
        add_key(shadow_color::added, "New shadow");
        add_key(shadow_color::removed, "Shadow that is gone");
    } else if (result.compares()) {
        const std::string objects = left_out_text(result, scene);
        add_key(shadow_color::unchanged, "Shadow without " + objects);
        add_key(shadow_color::added, "Shadow added by " + objects);
    }
    std::vector<std::string> figures;
    for (size_t i = 0; i < plan.moments.size(); ++i) {
        const SunPlace& moment = plan.moments[i];
        const double elevation = sun_position(moment).elevation;
        figures.push_back(figure(plan.after.shadowed(i, result.compares() ? plan.before : plan.after),
                                 fmt::format("{}, {}", date_text(moment), time_text(moment.hour)),
                                 fmt::format("UTC{}. The sun is {}.", offset_text(moment.utc_offset),
                                             elevation > 0 ? fmt::format("{:.0f}° high", elevation) : "down")));
    }
    return (key.empty() ? "" : "<p class=\"key\">" + key + "</p>\n") + figure_rows(figures);
}

std::string all_plans(Renderer& renderer, const Scene& scene, const StudyResult& result, Unit unit,
                      const std::optional<Scene>& versus) {
    std::vector<PlanPair> plans = aimed_plans(scene, result, unit);
    for (PlanPair& plan : plans) plan.after.draw(renderer, plan.moments);
    if (result.compares())
        draw_before(renderer, scene, versus ? *versus : with_hidden(scene, result.study.without), plans);
    std::string html;
    for (const PlanPair& plan : plans) {
        if (plan.moments.empty() && !plan.after.shows_sensors()) continue;
        html += fmt::format("<h2>{}</h2>\n{}", plan.title,
                            (plan.moments.empty() ? maps : shadow_plans)(plan, result, scene));
    }
    return html;
}

std::string method(const StudyResult& result) {
    std::string html = fmt::format(R"(<p>Each sensor casts a ray to the sun's middle in steps of {} min or less, from
sunrise to sunset. The air's refraction is left out. An hour counts at any angle, and behind glass if a tenth or more of
the sun gets through; transmittance is the mean share that does. Sky is the share of the sensor's view that is open sky,
weighted by the cosine: 100% on an open roof and 50% on an open wall. VSC is the vertical sky component under the CIE
overcast sky: 39.6% on an open wall. Figures are means{}.{}</p>
)",
                                   decimal_text(step_of(result.study, result.place)),
                                   result.sensors.is_grid() ? ", weighted by area" : " over the points",
                                   result.compares() ? " A ratio is after over before." : "");
    if (!result.study.weather) return html;
    return html + fmt::format(R"(<p>Irradiation follows the weather file hour by hour. The diffuse light is
shared among the sky's dome, the sun's surroundings and the horizon as by Perez and others (1990), and each of the three
is shaded by rays. Light that the ground and buildings reflect is not counted. Hours of sun take no account of
cloud.{}</p>
)",
                              has_energy(result) ? " Energy is the irradiation times the area." : "");
}

}  // namespace

std::string report_page(Renderer& renderer, const StudyResult& result, const Totals& totals, Unit unit,
                        std::string_view command, const std::optional<Scene>& versus) {
    constexpr size_t max_rows = 300;
    constexpr size_t few_rows = 12;
    // A copy, because the renderer is given another scene for the pictures of a comparison.
    const Scene scene = renderer.device().scene();
    const std::string table = "<h2>Totals</h2>\n" + html_of(TotalsTable(result, totals, unit, max_rows));
    const std::string plans = all_plans(renderer, scene, result, unit, versus);
    std::string facts =
        html_of(study_facts(result, scene, unit)) + "<h2>Model</h2>\n" + html_of(model_facts(scene, unit));
    if (versus) facts += "<h2>Model before</h2>\n" + html_of(model_facts(*versus, unit));
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" "
        "content=\"width=device-width\">\n<title>{0}</title>\n<style>{1}</style>\n</head>\n<body>\n"
        "<h1>{0}</h1>\n<p class=\"lead\">{2}</p>\n{3}{4}<h2>Method</h2>\n{5}"
        "<p>Made with Gnomon. This command repeats it:</p>\n<pre>{6}</pre>\n</body>\n</html>\n",
        escaped("Sun study" + (scene.file.empty() ? "" : " of " + scene.file.filename().string())), style,
        escaped(finding_text(result, totals, scene)), facts,
        totals.by_name.size() <= few_rows ? table + plans : plans + table, method(result), escaped(command));
}

}  // namespace gnomon
