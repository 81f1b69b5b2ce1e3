#include "app/viewer/studying.h"

#include <algorithm>

#include "app/report/report.h"
#include "app/report/study_files.h"
#include "app/ui/state/actions.h"
#include "app/viewer/actions.h"
#include "app/viewer/copy_command.h"
#include "app/viewer/saving.h"
#include "engine/formats/epw/epw.h"
#include "engine/formats/toml/object_names.h"
#include "engine/render/device/frame_setup.h"
#include "engine/render/study/sun_study.h"
#include "engine/scene/time_zones.h"
#include "engine/study/upright.h"
#include "engine/study/without.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

struct Cancelled : std::exception {};

StudyInputs inputs_of(const ViewerState& state) {
    const Settings& settings = state.editor.settings();
    StudyInputs inputs{state.editor.snapshot(),  state.editor.changes(), settings.study, place_of_sun(settings),
                       settings.lighting.zenith, settings.unit,          settings.grid};
    inputs.study.map = StudyMap::with;
    inputs.place.hour = 0;
    return inputs;
}

void start(ViewerState& state, RenderJob& job, const fs::path& file) {
    const StudyInputs inputs = inputs_of(state);
    const Settings settings = state.editor.settings();
    const auto work = [&state, inputs, settings, file](Renderer& renderer,
                                                       RenderJob::Control& control) -> std::function<void()> {
        const Scene& scene = renderer.device().scene();
        const GridChoice& grid = inputs.grid;
        if (scene.geometry != inputs.scene->geometry) fail("Another scene has been opened.");
        StudyResult result;
        try {
            result =
                run_study(renderer.device(), settings,
                          study_grid(scene, settings, grid.on, grid.spacing, needs_tiles(file), unique_names(scene)),
                          [&](double fraction_done) {
                              if (control.cancelled) throw Cancelled();
                              control.fraction = fraction_done;
                          });
        } catch (const Cancelled&) {
            return {};
        }
        const Totals totals = totals_of(result, grid.threshold);
        const Unit unit = unit_of(scene, settings);
        if (lower_extension(file) == ".html") {
            const std::string command = sun_command(scene, settings, file);
            write_file(file, report_page(renderer, result, totals, unit, command));
        } else if (!file.empty()) {
            write_study(file, result, renderer.device().bounds().diagonal());
        }
        constexpr size_t max_rows = 50;
        return [&state, inputs, file, table = TotalsTable(result, totals, unit, max_rows),
                finding = finding_text(result, totals, scene)] {
            state.workspace.sun.totals = {inputs, table};
            state.workspace.message = file.empty() ? finding : "Saved " + file.string();
        };
    };
    job.start({file.empty() ? "Sun study" : file, 0, "Tracing the sensors"}, "The study could not be done", work);
}

/// A model that stands upright is examined only once.
bool is_up_in_doubt(ViewerState& state) {
    bool& is_known = state.workspace.sun.up_is_known;
    if (is_known || state.editor.settings().lighting.zenith != dvec3(0, 1, 0)) return false;
    is_known = !lies_on_its_side(state.editor.scene());
    return !is_known;
}

void ask_for_up(ViewerState& state, const std::function<void()>& go_on) {
    const auto keep = [&state, go_on] {
        state.workspace.sun.up_is_known = true;
        go_on();
    };
    const auto stand_up = [&state, keep] {
        set_up_axis(state, {0, 0, 1});
        keep();
    };
    state.files.question = {"Which way is up?",
                            "The model seems to lie on its side, and its file does not say.",
                            {{"Cancel", "Study nothing (Esc)."},
                             {"Y is up", "It stands as it should.", keep},
                             {"Z is up", "Set it upright first.", stand_up}}};
}

}  // namespace

void run_study(ViewerState& state, RenderJob& job, const fs::path& file) {
    if (!file.empty()) {
        const std::string extension = lower_extension(file);
        if (extension != ".html" && std::count(study_extensions.begin(), study_extensions.end(), extension) == 0)
            fail("The name of {} must end in .html, .csv, .npy, .ply or .glb.", file.string());
        require_not_among(file, state.editor.scene().sources);
        require_writable(file);
    }
    const std::string refusal = refusal_to_leave_out(state.editor.scene(), state.editor.settings().study.without);
    if (!refusal.empty()) fail("{}.", refusal);
    const auto go_on = [&state, &job, file] {
        write_or_ask(state, file, [&state, &job, file] { start(state, job, file); });
    };
    is_up_in_doubt(state) ? ask_for_up(state, go_on) : go_on();
}

bool ask_for_up_if_needed(ViewerState& state) {
    Workspace& workspace = state.workspace;
    const Settings& settings = state.editor.settings();
    const bool shows_sun_path = workspace.tab == "Sun" && workspace.probe.pin && placed_sun(settings) != nullptr;
    if (state.files.question) return false;
    const bool has_asked = std::exchange(workspace.sun.has_asked_for_up, false);
    if (!(shows_sun_path || shows_study_map(settings)) || !is_up_in_doubt(state)) return false;
    if (!has_asked) {
        workspace.sun.has_asked_for_up = true;
        ask_for_up(state, [] {});
        return true;
    }
    if (shows_sun_path) workspace.probe.pin.reset();
    state.editor.change([](Settings& changed) {
        if (is_study_map(changed.view)) changed.view = View::shaded;
        if (changed.compare && is_study_map(*changed.compare)) changed.compare.reset();
    });
    return true;
}

void open_weather(ViewerState& state, const fs::path& file) {
    SunTab& tab = state.workspace.sun;
    state.workspace.tab = "Sun";
    if (std::exchange(tab.weather_file, file) != file) tab.weather_shift.reset();
    const Settings& settings = state.editor.settings();
    Study study = settings.study;
    study.weather = load_weather(file, tab.weather_shift);
    SunPlace place = place_of_sun(settings);
    const bool is_placed = placed_sun(settings) != nullptr;
    if (!is_placed)
        place = {.latitude = study.weather->latitude,
                 .longitude = study.weather->longitude,
                 .north = place.north,
                 .clock = Clock::of_place};
    set_clock(place);
    require_weather_for(study, place);
    state.editor.change([&](Settings& changed) {
        if (!is_placed) place_sun(changed, place);
        changed.study = study;
        changed.view = View::irradiation;
    });
}

void drop_stale_totals(ViewerState& state) {
    std::optional<SunTab::Totals>& totals = state.workspace.sun.totals;
    if (totals && totals->inputs != inputs_of(state)) totals.reset();
}

}  // namespace gnomon
