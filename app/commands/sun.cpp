#include <algorithm>
#include <utility>

#include "app/commands/commands.h"
#include "app/commands/interruption.h"
#include "app/commands/legend_output.h"
#include "app/report/report.h"
#include "app/report/study_files.h"
#include "app/report/totals_table.h"
#include "app/viewer/copy_command.h"
#include "engine/options/session.h"
#include "engine/options/study_options.h"
#include "engine/options/versus.h"
#include "engine/render/study/sun_study.h"
#include "engine/results/sun.h"
#include "engine/scene/units.h"
#include "engine/study/weather.h"
#include "engine/support/encoding.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

void print_table(TotalsTable table, bool has_parts) {
    constexpr size_t line_width = 132;
    constexpr size_t max_name_width = 72;
    std::vector<std::string> titles;
    std::vector<std::string> parts;
    for (const TotalsTable::Heading& heading : table.headings) {
        titles.push_back(heading.starts_title() ? heading.title : "");
        parts.emplace_back(heading.part);
    }
    if (has_parts) table.rows.insert(table.rows.begin(), parts);
    table.rows.insert(table.rows.begin(), titles);
    std::vector<size_t> widths(titles.size());
    for (const std::vector<std::string>& row : table.rows) {
        for (size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], std::min(row[i].size(), max_name_width));
    }
    for (const auto& part : table.parts_within(line_width - widths[0], [&](size_t i) { return widths[i] + 2; })) {
        for (const std::vector<std::string>& row : table.rows) {
            fmt::print("\n{:<{}}", readable(row.front()), widths.front());
            for (size_t i = part.front().first; i < part.back().first + part.back().count; ++i)
                fmt::print("  {:>{}}", row[i], widths[i]);
        }
        fmt::print("\n");
    }
    for (const std::string& note : table.notes) fmt::print("{}\n", note);
}

void print(const StudyResult& result, const Totals& totals, const Scene& scene, Unit unit) {
    fmt::print("{} at {}, with {} up and {}: {} sensor{}{}\n", days_text(result.days()), place_text(result.place),
               axis_text(glm::normalize(result.zenith)), north_text(result.place), result.with.size(),
               result.with.size() == 1 ? "" : "s",
               result.sensors.is_grid() ? ' ' + grid_text(result.sensors, unit) : "");
    if (!result.versus.empty()) {
        fmt::print("Before is {}, and after is {}\n", readable(result.versus.string()), readable(scene.file.string()));
    } else if (result.compares()) {
        fmt::print("Without and with {}\n", objects_text(scene, result.study.without));
    }
    if (const std::string shift = result.study.weather ? shift_text(*result.study.weather) : ""; !shift.empty())
        fmt::print("The weather is {}\n", shift);
    print_table({result, totals, unit, 30}, result.compares());
}

StudyResult run_until_stopped(RenderSession& session, const Settings& settings, Sensors sensors, const Options& options,
                              const std::optional<Scene>& before) {
    const Interruption interruption;
    ProgressBar bar;
    return run_study_versus(before, options, session, settings, std::move(sensors), [&](double fraction_done) {
        if (interruption.is_requested())
            fail("the study was stopped at {:.0f}%, and nothing was written", 100 * fraction_done);
        bar.show(fraction_done);
    });
}

void write(const Options& options, RenderSession& session, const StudyResult& result, const Totals& totals, Unit unit,
           const std::optional<Scene>& before) {
    if (!options.output.empty()) {
        write_study(options.output, result, session.render_device().bounds().diagonal());
        fmt::print(stderr, "Wrote {}\n", options.output.string());
        if (needs_tiles(options.output))
            print_legend(legend_of(bands_for(result, mesh_column(result)), session.scene(), result.study.without));
    }
    if (options.report.empty()) return;
    std::string command = "gnomon sun";
    for (const std::string& word : options.words) command += ' ' + shell_word(word);
    write_file(options.report, report_page(session.renderer(), result, totals, unit, command, before));
    fmt::print(stderr, "Wrote {}\n", options.report.string());
}

}  // namespace

void run_sun(const Options& options) {
    if (!options.output.empty()) require_output(options.output, study_extensions);
    if (!options.report.empty()) require_output(options.report, {".html", ".htm"});
    const DevicePreload preload = preload_device(options);
    const Scene scene = open_scene(options);
    const Settings settings = settings_to_study(options, scene);
    const std::optional<Scene> before = read_versus(options, scene, settings);
    const auto make_sensors = [&] {
        return sensors_from(options, scene, settings, needs_tiles(options.output) || needs_tiles(options.report));
    };
    // They are made before a device starts, and again only if that device fails.
    Sensors sensors = make_sensors();
    const auto study = [&](RenderSession& session) {
        if (sensors.all.empty()) sensors = make_sensors();
        const StudyResult result = run_until_stopped(session, settings, std::exchange(sensors, {}), options, before);
        const Totals totals = totals_of(result, settings.grid.threshold);
        write(options, session, result, totals, unit_of(scene, settings), before);
        if (options.json) return print_json(json_of(result, totals, settings, session.device().name));
        print(result, totals, scene, unit_of(scene, settings));
    };
    with_session(options, scene, study);
}

}  // namespace gnomon
