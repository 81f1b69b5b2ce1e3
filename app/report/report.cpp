#include "app/report/report.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

#include "app/report/plans.h"
#include "app/report/study_files.h"
#include "app/report/totals_table.h"
#include "engine/formats/picture_files.h"
#include "engine/formats/text/encoding.h"
#include "engine/render/film/legend.h"
#include "engine/scene/calendar.h"
#include "engine/scene/framing.h"
#include "engine/scene/units.h"
#include "engine/study/weather.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

constexpr std::string_view style = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #1d2026; max-width: 70em; margin: 2.5em auto; padding: 0 1.5em }
h1 { font-size: 1.9em; margin: 0 } h2 { font-size: 1.2em; margin: 2em 0 .6em; break-after: avoid }
h1, dd, .lead, figcaption, td:first-child, pre { overflow-wrap: anywhere }
.lead { font-size: 1.15em } .note, dt, .ticks { color: #5c626d }
dl { display: grid; grid-template-columns: max-content auto; gap: .2em 1.5em } dd { margin: 0 }
.wide { overflow-x: auto } table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: .93em }
th, td { padding: .25em .6em; text-align: right; border-bottom: 1px solid #dcdfe4; white-space: nowrap }
th[colspan] { text-align: center } .parts th { font-weight: normal; color: #5c626d }
td:first-child, tr:not(.parts) th:first-child { text-align: left; white-space: normal; min-width: 7em }
.group td { padding-top: 1.4em }
.maps { display: grid; grid-template-columns: repeat(auto-fill, minmax(21em, 1fr)); gap: 1.5em }
figure { margin: 0; break-inside: avoid } figcaption { font-weight: 600; margin: .3em 0 }
img { width: 100%; border: 1px solid #dcdfe4; box-sizing: border-box; display: block }
.bands, .ticks { display: flex } .bands { margin: 0 1em; print-color-adjust: exact } .bands i { flex: 1; height: .9em }
.ticks { justify-content: space-between; font-size: .72em; margin: 0 1.39em }
.ticks span { width: 0; display: flex; justify-content: center }
pre { white-space: pre-wrap; background: #f3f4f6; padding: .8em }
@media print { body { margin: 0; font-size: 11px } .wide { overflow: visible } th, td { padding: .2em .3em } }
)";

/// Escapes text for HTML. Everything that comes from the user or from a file goes through this function.
std::string escaped(std::string_view text) {
    return absl::StrReplaceAll(readable(text), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string facts(const StudyResult& result, const Scene& scene, Unit unit) {
    std::string html;
    const auto add = [&](std::string_view name, const std::string& text) {
        html += fmt::format("<dt>{}</dt><dd>{}</dd>\n", name, escaped(text));
    };
    const SunPlace& place = result.place;
    const int days = result.days().count();
    add("Place", fmt::format("{} ({})", place_text(place), place.zone.empty() ? clock_text(place) : place.zone));
    const std::string forward = axis_text(north_direction(0, result.zenith));
    add("North", fmt::format("{}{} in the model, where {} is up",
                             place.north == 0 ? "" : decimal_text(place.north) + "° clockwise from ", forward,
                             axis_text(glm::normalize(result.zenith))));
    add("Dates", days_text(result.days()) + (days > 1 ? fmt::format(", {} days", days) : ""));
    const Sensors& sensors = result.sensors;
    add("Sensors",
        fmt::format("{}, {}", sensors.all.size(), sensors.is_grid() ? grid_text(sensors, unit) : "at given points"));
    if (result.compares()) add("With and without", objects_text(scene, result.study.without));
    if (const std::shared_ptr<const Weather>& weather = result.study.weather) {
        const std::string shift = shift_text(*weather);
        add("Weather", fmt::format("{}: {}{}{}", weather->file.filename().string(),
                                   weather->station.empty() ? "" : weather->station + ", ",
                                   place_text(weather->place_on({})), shift.empty() ? "" : ", " + shift));
    }
    return "<dl>\n" + html + "</dl>\n";
}

std::string table_of(const TotalsTable& table) {
    std::string titles;
    std::string parts;
    bool has_parts = false;
    for (const TotalsTable::Heading& heading : table.headings) {
        if (heading.part.empty() || heading.part == "with")
            titles +=
                fmt::format("<th{}>{}</th>", heading.part.empty() ? "" : " colspan=\"3\"", escaped(heading.title));
        parts += fmt::format("<th>{}</th>", heading.part);
        has_parts = has_parts || !heading.part.empty();
    }
    std::string html = fmt::format("<div class=\"wide\"><table>\n<tr>{}</tr>\n", titles);
    if (has_parts) html += fmt::format("<tr class=\"parts\">{}</tr>\n", parts);
    for (const std::vector<std::string>& row : table.rows) {
        const bool starts_group = &row == table.rows.data() + table.first_orientation_row;
        html += starts_group ? "<tr class=\"group\">" : "<tr>";
        for (const std::string& cell : row) html += fmt::format("<td>{}</td>", escaped(cell));
        html += "</tr>\n";
    }
    html += "</table></div>\n";
    for (const std::string& note : table.notes) html += fmt::format("<p class=\"note\">{}</p>\n", escaped(note));
    return html;
}

std::string figure(const StudyPlan& plan, const Bands& bands, const std::string& caption) {
    const Still still = plan.painted(bands);
    std::string legend = "<div class=\"bands\">";
    for (uint32_t band = 0; band < bands.count; ++band)
        legend += fmt::format("<i style=\"background:{}\"></i>", hex_of(bands.color(band)));
    legend += "</div><div class=\"ticks\">";
    for (const std::string& tick : bands.ticks()) legend += fmt::format("<span>{}</span>", tick);
    return fmt::format(
        "<figure><img alt=\"{0}\" "
        "src=\"data:image/png;base64,{1}\">\n<figcaption>{0}</figcaption>{2}</div>{3}</figure>\n",
        escaped(caption), absl::Base64Escape(encode_png(still.size, still.rgba)), legend,
        bands.diverges() ? "<p class=\"note\">Grey is no change.</p>" : "");
}

std::string maps(const StudyPlan& plan, const StudyResult& result, const Scene& scene) {
    std::string html;
    for (const Quantity quantity : {Quantity::hours, Quantity::sky, Quantity::irradiation}) {
        if (quantity == Quantity::irradiation && !result.study.weather) continue;
        for (const StudyMap map : {StudyMap::without, StudyMap::with, StudyMap::difference}) {
            if (map != StudyMap::with && !result.compares()) continue;
            const Bands bands = bands_for(result, {quantity, map});
            html += figure(plan, bands, legend_of(bands, scene, result.study.without).title);
        }
    }
    return "<div class=\"maps\">\n" + html + "</div>\n";
}

std::string all_maps(Renderer& renderer, const StudyResult& result, Unit unit) {
    std::string html;
    const auto add = [&](std::string_view title, std::optional<double> bearing) {
        const StudyPlan plan(renderer, result, unit, bearing);
        if (plan.shows_sensors())
            html += fmt::format("<h2>{}</h2>\n{}", title, maps(plan, result, renderer.device().scene()));
    };
    add("Plans", std::nullopt);
    double steep = 0;
    double all = 0;
    for (const Sensor& sensor : result.sensors.all) {
        all += sensor.area;
        if (std::abs(glm::dot(dvec3(sensor.normal), glm::normalize(result.zenith))) < 0.5) steep += sensor.area;
    }
    if (steep < all / 20) return html;
    const bool is_north = result.place.latitude >= 0;
    add(is_north ? "From the south-east" : "From the north-east", is_north ? 140 : 40);
    add(is_north ? "From the north-west" : "From the south-west", is_north ? 320 : 220);
    return html;
}

std::string method(const StudyResult& result) {
    std::string html = fmt::format(
        "<p>Each sensor casts a ray to the sun's middle in steps of {} min or less, from sunrise to sunset. The air's "
        "refraction is left out. An hour counts at any angle, and behind glass by the share that gets through. Sky is "
        "the "
        "share of the sensor's view that is open sky, weighted by the cosine: 100% on an open roof and 50% on an open "
        "wall. "
        "Figures are means{}.</p>\n",
        decimal_text(step_of(result.study, result.place)),
        result.sensors.is_grid() ? ", weighted by area" : " over the points");
    if (!result.study.weather) return html;
    return html +
           "<p>Irradiation follows the weather file hour by hour. The diffuse light is shared among the sky's dome, "
           "the sun's "
           "surroundings and the horizon as by Perez and others (1990), and each of the three is shaded by rays. Light "
           "that the "
           "ground and buildings reflect is not counted. Hours of sun take no account of cloud.</p>\n";
}

}  // namespace

std::string report_page(Renderer& renderer, const StudyResult& result, const Totals& totals, Unit unit,
                        std::string_view command) {
    constexpr size_t max_rows = 300;
    constexpr size_t few_rows = 12;
    const Scene& scene = renderer.device().scene();
    const std::string table = "<h2>Totals</h2>\n" + table_of({result, totals, unit, max_rows});
    const std::string plans = all_maps(renderer, result, unit);
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" "
        "content=\"width=device-width\">\n<title>{0}</title>\n<style>{1}</style>\n</head>\n<body>\n"
        "<h1>{0}</h1>\n<p class=\"lead\">{2}</p>\n{3}{4}<h2>Method</h2>\n{5}"
        "<p>Made with Gnomon. This command repeats it:</p>\n<pre>{6}</pre>\n</body>\n</html>\n",
        escaped("Sun study" + (scene.file.empty() ? "" : " of " + scene.file.filename().string())), style,
        escaped(finding_text(result, totals, scene)), facts(result, scene, unit),
        totals.by_name.size() <= few_rows ? table + plans : plans + table, method(result), escaped(command));
}

}  // namespace gnomon
