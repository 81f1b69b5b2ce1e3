#include "app/commands/commands.h"
#include "app/viewer/viewer.h"
#include "engine/options/camera_options.h"
#include "engine/options/session.h"
#include "engine/options/study_options.h"
#include "engine/platform/gl_sharing.h"
#include "engine/platform/process.h"
#include "engine/results/kernel_results.h"
#include "engine/results/sun.h"
#include "engine/support/console.h"

namespace gnomon {

namespace {

Document open_document(Options options) {
    options.opens_window = true;
    const Scene as_read = read_scene(options, {Instancing::automatic, true});
    Scene scene = with_edits(options, as_read);
    Settings settings = settings_from(options, scene);
    // With --frames, nobody is there to answer the window's question.
    if (options.frames && shows_study_map(settings)) require_upright(options, scene);
    settings.look.denoise = options.denoise.value_or(true);
    if (!scene.stated->exposure && !options.exposure) settings.look.auto_exposure = true;

    // If the file has no camera, the scene is framed for the window's size. That framing does not count as an override.
    Settings from_file = settings_for(as_read, options.aspect());
    apply_camera({.size = options.size}, as_read, from_file);
    Document document(as_read, std::move(from_file));
    document.override_with(std::move(scene), std::move(settings));
    return document;
}

void report_window(const ViewerOutcome& outcome, const Options& options) {
    Json failures = Json::object();
    for (const RouteFailure& failure : outcome.route_failures) {
        failures[std::string(name_of(failure.route))] = failure.reason;
        if (!failure.deserves_warning(options.route)) continue;
        warn(fmt::format("took the {} route, as {} failed: {}", name_of(outcome.route), name_of(failure.route),
                         failure.reason));
    }
    if (!options.json) return;
    const std::optional<Size>& group = outcome.settings.launch.every_kernel.group;
    print_json({
        {"present", name_of(outcome.route)},
        {"frame_ms", outcome.frame_ms},
        {"first_frame_ms", outcome.first_frame_ms},
        {"frames", outcome.frames},
        {"device", outcome.device},
        {"size", outcome.size},
        {"camera", outcome.settings.camera},
        {"place", place_as_json(placed_sun(outcome.settings))},
        {"work_group", group},
        {"kernel", json_of(outcome.settings.kernel)},
        {"routes_left", failures},
    });
}

}  // namespace

void run_window(const Options& options) {
    const Stopwatch since_start;
    platform::leave_own_console();
    if (!options.screenshot.empty()) require_output(options.screenshot, {".png"});
    // The sharing route makes its context from the window's.
    const DevicePreload preload(options.device, [may_share = options.route <= Route::sharing](const Device& device) {
        return !may_share || !device.has(platform::gl_sharing_extension());
    });
    Document document = open_document(options);

    ViewerOptions viewer{
        .devices = list_devices(), .route = options.route, .size = options.size, .since_start = since_start};
    viewer.warn = warn;
    viewer.kernels = options.kernels;
    viewer.macros = options.macros;
    viewer.isolation = isolation_from(options);
    viewer.candidates = candidates_for(viewer.devices, options);
    viewer.builder = options.builder;
    viewer.instancing = options.instancing.value_or(Instancing::automatic);
    viewer.plays = options.clip && !options.at;
    viewer.up_is_known = options.zenith().has_value();
    viewer.frames = options.frames;
    viewer.screenshot = options.screenshot;
    run_viewer(std::move(document), viewer, [&](const ViewerOutcome& outcome) { report_window(outcome, options); });
}

}  // namespace gnomon
