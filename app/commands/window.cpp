#include "app/commands/commands.h"
#include "app/commands/console.h"
#include "app/commands/json_output.h"
#include "app/window/viewer.h"
#include "engine/support/files.h"

namespace gnomon {

void run_window(const Options& options) {
    if (!options.screenshot.empty()) {
        if (lower_extension(options.screenshot) != ".png") {
            throw UsageError(
                fmt::format("cannot write {}: a screenshot's name must end in .png", options.screenshot.string()));
        }
        require_writable(options.screenshot);
    }
    Scene scene = open_scene(options);
    Settings settings = settings_from(options, scene);
    const ViewerOutcome outcome = run_viewer(std::move(scene), std::move(settings),
                                             {.device = options.device,
                                              .route = options.route,
                                              .size = options.size,
                                              .frames = options.frames,
                                              .screenshot = options.screenshot});
    Json failures = Json::object();
    for (const RouteFailure& failure : outcome.route_failures) {
        failures[std::string(name_of(failure.route))] = failure.reason;
        if (failure.route != options.route) continue;
        warn(fmt::format("took the {} route, as {} failed: {}", name_of(outcome.route), name_of(failure.route),
                         failure.reason));
    }
    if (!options.json) return;
    const Camera& camera = outcome.settings.camera;
    const std::optional<Size>& group = outcome.settings.launch.every_kernel.group;
    print_json({
        {"present", name_of(outcome.route)},
        {"frame_ms", outcome.frame_ms},
        {"frames", outcome.frames},
        {"device", outcome.device},
        {"size", json_of(outcome.size)},
        {"camera",
         {{"eye", json_of(camera.eye)},
          {"target", json_of(camera.target)},
          {"up", json_of(camera.up)},
          {"fov", camera.fov}}},
        {"work_group", group ? json_of(*group) : Json()},
        {"routes_left", failures},
    });
}

}  // namespace gnomon
