#include "app/viewport/live_view.h"

#include <algorithm>

#include "app/viewport/prober.h"
#include "app/viewport/tuner.h"
#include "engine/compute/program.h"
#include "engine/platform/process.h"
#include "engine/render/integrators/stated_launch.h"
#include "engine/render/session/live_picture.h"

namespace gnomon {
namespace {

/// A device is restarted this many times at most. The count starts again after a period without failures.
constexpr int max_restarts = 3;
constexpr std::chrono::minutes failure_free_period{1};

/// Rounds a side up, so that dragging the window's edge does not reallocate on every frame.
uint32_t padded_side(uint32_t pixels) {
    constexpr uint32_t step = 128;
    return (pixels + step - 1) / step * step;
}

}  // namespace

struct LiveView::DeviceState {
    DeviceState(std::unique_ptr<Presenter> opened, const SessionConfig& config, LiveView& view)
        : presenter(std::move(opened)),
          scene(view.request_.scene),
          session(presenter->context(), *scene, config),
          picture(session.renderer()),
          tuner(session, view.status_, view.events_),
          prober(session.renderer()) {}

    std::unique_ptr<Presenter> presenter;
    std::shared_ptr<const Scene> scene;           ///< the last scene that the session was given
    std::shared_ptr<const SceneChanges> changes;  ///< the last changes to that scene
    RenderSession session;
    LivePicture picture;
    Tuner tuner;
    Prober prober;
    Size capacity;
    bool has_new_picture = false;
};

LiveView::LiveView(Config config) : config_(std::move(config)), kernels_(config_.kernels) {}

LiveView::~LiveView() = default;

void LiveView::announce(std::string_view work, size_t device) const {
    config_.announce(fmt::format("{} {}…", work, config_.devices.at(device).name));
}

void LiveView::open(const DeviceChoice& choice) {
    announce("Preparing", choice.device);
    OpenedRoute opened = open_route({config_.gl, config_.read_in_window},
                                    require_usable(config_.devices.at(choice.device)), choice.route);
    SessionConfig session{.kernels = kernels_.running(),
                          .macros = config_.macros,
                          .builder = request_.builder,
                          .first_frame = &request_.settings};
    session.warn = [this](std::string_view subject, std::string_view text) {
        notify({Severity::warning, std::string(subject), std::string(text)});
    };
    announce("Building the tree on", choice.device);
    auto opened_device = std::make_unique<DeviceState>(std::move(opened.presenter), session, *this);
    // The kernels are compiled now, so that a device that cannot build them never replaces one that works.
    announce("Compiling kernels for", choice.device);
    opened_device->session.renderer().passes(request_.settings, {1, 1});

    forget_device();
    device_ = std::move(opened_device);
    status_.choice = choice;
    status_.route = device_->presenter->route();
    status_.route_failures = std::move(opened.failures);
    for (const RouteFailure& failure : status_.route_failures) {
        if (!failure.deserves_warning(choice.route)) continue;
        notify({Severity::warning,
                fmt::format("Using the {} route, not {}", name_of(*status_.route), name_of(failure.route)),
                failure.reason});
    }
}

void LiveView::switch_to(const DeviceChoice& choice) {
    ++status_.switches;
    try {
        open(choice);
    } catch (const std::exception& error) {
        notify({Severity::error, fmt::format("Cannot use {}", config_.devices.at(choice.device).name), error.what()});
    }
}

void LiveView::tune(TuningRequest command, const SweepConfig& config) {
    if (device_) device_->tuner.submit(command, config);
}

bool LiveView::step() {
    if (sync_candidate() || request_.picture.area() == 0) return false;
    bool more = false;
    const auto run = [&](std::string_view title, const std::function<void()>& work) {
        if (attempt(title, work) == Attempt::retry) more = true;
    };
    announce("Compiling kernels for", status_.choice.device);
    run("The kernels cannot be reloaded", [&] { sync_kernels(); });
    announce("Building the tree on", status_.choice.device);
    run("The scene cannot be changed", [&] { sync_scene(); });
    run("The tree cannot be built", [&] { sync_bvh(); });
    announce("Probing on", status_.choice.device);
    run("The pixel cannot be probed", [&] { sync_probe(); });
    announce("Tuning", status_.choice.device);
    run("Tuning failed", [&] { more = device_->tuner.step(request_) || more; });
    return (draw() || more) && device_;
}

std::optional<double> LiveView::poll_interval() const {
    constexpr double bvh_poll_seconds = 0.05;
    if (request_.picture.area() == 0 || request_.candidate) return {};
    if (status_.expects_better_tree) return bvh_poll_seconds;
    return config_.kernels.empty() ? std::nullopt : std::optional(KernelWatch::poll_seconds);
}

LiveView::Attempt LiveView::attempt(std::string_view title, const std::function<void()>& work) {
    if (!device_) return Attempt::failed;
    try {
        work();
        return Attempt::done;
    } catch (const DeviceError& error) {
        recover(error);
        return Attempt::retry;
    } catch (const std::exception& error) {
        const bool is_build_error = dynamic_cast<const BuildError*>(&error) != nullptr;
        if (is_build_error && fall_back_on_kernels(error.what())) return Attempt::retry;
        notify({Severity::error, std::string(title), error.what()});
        return Attempt::failed;
    }
}

void LiveView::sync_kernels() {
    const auto build = [&](const KernelSources& sources) {
        config_.on_own_work();
        device_->session.render_device().reload_kernels(sources);
    };
    if (kernels_.follow(build)) {
        failed_job_.reset();
        events_.message = "Kernels loaded";
    } else if (!kernels_.error().empty() && status_.kernels.error.empty()) {
        events_.message = "";
    }
    status_.kernels.error = kernels_.error();
}

bool LiveView::fall_back_on_kernels(const std::string& error) {
    if (!kernels_.fall_back(error)) return false;
    events_.message = "";
    attempt("The kernels cannot be reloaded",
            [&] { device_->session.render_device().reload_kernels(kernels_.running()); });
    return true;
}

/// Uploads the candidate scene if it is new, and says whether the request has one.
bool LiveView::sync_candidate() {
    const std::shared_ptr<const Scene>& candidate = request_.candidate;
    if (candidate == status_.upload.scene) return candidate != nullptr;
    status_.upload = {candidate};
    if (!candidate || !device_) return candidate != nullptr;
    config_.announce("");
    // The upload's warnings are kept apart, to be shown only if the window takes the scene.
    std::vector<Notice> others = std::exchange(events_.notices, {});
    try {
        device_->session.set_scene(*candidate);
        device_->scene = candidate;
    } catch (const std::exception& error) {
        status_.upload.error = fmt::format("{}: {}", candidate->file.string(), error.what());
    }
    status_.upload.warnings = std::exchange(events_.notices, std::move(others));
    platform::return_free_memory();
    return true;
}

void LiveView::sync_scene() {
    if (std::exchange(device_->scene, request_.scene) != request_.scene) {
        failed_job_.reset();
        device_->changes.reset();
        device_->session.set_scene(*request_.scene);
    }
    if (holds_scene() && request_.changes && std::exchange(device_->changes, request_.changes) != request_.changes) {
        failed_job_.reset();
        device_->session.render_device().change_scene(*request_.changes);
    }
    if (!holds_scene() || std::exchange(status_.opened, request_.opened) == request_.opened) return;
    status_.blockers.clear();
    status_.probe = std::make_shared<ProbeResult>();
}

/// False after a failed upload, when the objects on the device are not those that the window shows.
bool LiveView::holds_scene() const {
    return device_->session.scene().geometry == request_.scene->geometry;
}

void LiveView::sync_bvh() {
    RenderDevice& device = device_->session.render_device();
    status_.expects_better_tree = false;  // in case of a throw
    device_->session.set_builder(request_.builder);
    device.adopt_better_tree();
    status_.tree_by = device.trees().built_by();
    status_.build_ms = device.trees().build_ms();
    status_.expects_better_tree = device.trees().expects_better();
}

void LiveView::sync_probe() {
    // The status holds an empty result meanwhile, in case the probe throws.
    const std::shared_ptr<const ProbeResult> last = std::exchange(status_.probe, std::make_shared<ProbeResult>());
    if (!holds_scene()) return;
    status_.probe = device_->prober.update(request_) ? std::make_shared<ProbeResult>(device_->prober.result()) : last;
}

std::optional<SurfaceHit> LiveView::pick(const Camera& camera, Size picture, const dvec2& point) {
    std::optional<SurfaceHit> hit;
    if (request_.candidate || picture.area() == 0) return hit;
    announce("Compiling kernels for", status_.choice.device);
    attempt("The surface under the cursor cannot be found", [&] {
        sync_scene();
        if (holds_scene()) hit = object_at(device_->session.renderer(), camera, picture, point);
    });
    return hit;
}

bool LiveView::with_renderer(std::string_view title, const std::function<void(Renderer&)>& work) {
    if (!device_) notify({Severity::error, std::string(title), "No device is tracing."});
    config_.announce("");
    return attempt(title, [&] {
               sync_scene();
               if (request_.candidate || !holds_scene()) fail("The device has another scene just now.");
               work(device_->session.renderer());
           }) == Attempt::done;
}

bool LiveView::draw() {
    const Job job{request_.settings, request_.picture};
    if (job == failed_job_) return false;
    failed_job_.reset();
    const Attempt outcome = attempt("The picture cannot be drawn", [&] {
        const Settings settings = drawable_settings();
        grow_presenter();
        if (device_->picture.step(settings, job.picture, *device_->presenter)) record_frame();
        status_.blockers = device_->picture.blockers();
    });
    if (outcome == Attempt::failed) failed_job_ = job;
    return outcome == Attempt::done ? !device_->picture.finished() : outcome == Attempt::retry;
}

void LiveView::forget_device() {
    device_.reset();
    failed_job_.reset();
    if (status_.sweep_progress) notify({Severity::warning, "The sweep was dropped", "Its device is gone."});
    status_.sweep_progress.reset();
    status_.sweep = std::make_shared<SweepResults>();
    status_.route.reset();
    status_.expects_better_tree = false;
    status_.frame = {};
    platform::return_free_memory();
}

void LiveView::full_frame() {
    sync_kernels();
    sync_scene();
    sync_bvh();
    // Timing the fallback kernels, in place of those that were asked for, would mislead.
    if (!kernels_.error().empty()) throw Error(kernels_.error());
    const Settings settings = drawable_settings();
    if (const Refusal* refusal = refusal_among(status_.passes)) throw Error(refusal->reason);
    grow_presenter();
    device_->picture.full_frame(settings, request_.picture, *device_->presenter);
    status_.blockers = device_->picture.blockers();
    record_frame();
}

std::optional<PictureSource> LiveView::take_picture() {
    if (!device_ || !std::exchange(device_->has_new_picture, false)) return {};
    return device_->presenter->source();
}

void LiveView::mark_source_read() {
    if (device_) device_->presenter->mark_source_read();
}

Settings LiveView::drawable_settings() {
    Renderer& renderer = device_->session.renderer();
    Settings settings = request_.settings;
    announce("Compiling kernels for", status_.choice.device);
    const std::vector<std::string> warnings = drop_refused_launches(renderer, request_.picture, settings);
    if (std::exchange(launch_warnings_, warnings) != warnings) {
        for (const std::string& warning : warnings) notify({Severity::warning, "A saved launch does not fit", warning});
    }
    status_.passes = renderer.passes(settings, request_.picture);
    status_.running = status_.passes;
    // Refused settings fall back on the last that ran. Those may be from another device, so the defaults come last.
    for (const LaunchSettings& fallback : {status_.launch, LaunchSettings()}) {
        if (refusal_among(status_.running) == nullptr) break;
        settings.launch = fallback;
        status_.running = renderer.passes(settings, request_.picture);
    }
    status_.launch = settings.launch;
    status_.traversal = renderer.device().traversal_for(settings.launch);
    status_.is_tuned = renderer.device().tuning() != Tuning();
    // Some drivers compile a kernel once more when it first runs.
    announce("Waiting for the picture from", status_.choice.device);
    return settings;
}

void LiveView::grow_presenter() {
    const Size needed{std::max(device_->capacity.width, padded_side(request_.picture.width)),
                      std::max(device_->capacity.height, padded_side(request_.picture.height))};
    if (needed == device_->capacity) return;
    device_->capacity = {};  // in case the resize fails
    device_->presenter->resize(needed);
    device_->capacity = needed;
}

void LiveView::record_frame() {
    device_->has_new_picture = true;
    status_.frame = device_->picture.report();
}

void LiveView::recover(const DeviceError& error) {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_failure_ > failure_free_period) restarts_ = 0;
    last_failure_ = now;
    forget_device();

    std::string cause = error.what();
    while (restarts_ < max_restarts) {
        ++restarts_;
        try {
            open(status_.choice);
            notify({Severity::warning, "The device failed and was restarted", cause});
            return;
        } catch (const std::exception& again) {
            cause = again.what();
        }
    }
    restarts_ = 0;  // whatever the user opens next starts afresh
    notify({Severity::error, "The device keeps failing, so tracing has stopped",
            cause + "\nPick a device on the Device tab to start again."});
}

}  // namespace gnomon
