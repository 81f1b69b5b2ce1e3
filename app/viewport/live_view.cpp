#include "app/viewport/live_view.h"

#include <algorithm>

#include "app/viewport/prober.h"
#include "app/viewport/profiler.h"
#include "app/viewport/scene_rays.h"
#include "engine/compute/program.h"
#include "engine/platform/process.h"
#include "engine/render/integrators/stated_launch.h"
#include "engine/render/session/live_picture.h"
#include "engine/render/session/relay_display.h"

namespace gnomon {
namespace {

/// A device is restarted this many times at most. The count starts again after a period without failures.
constexpr int max_restarts = 3;
constexpr std::chrono::minutes failure_free_period{1};

struct OutdatedWork : std::exception {};

/// Rounds a side up, so that dragging the window's edge does not reallocate on every frame.
uint32_t padded_side(uint32_t pixels) {
    constexpr uint32_t step = 128;
    return (pixels + step - 1) / step * step;
}

}  // namespace

struct LiveView::DeviceState {
    DeviceState(std::shared_ptr<Presenter> opened, const SessionConfig& config, LiveView& view)
        : presenter(std::move(opened)),
          isolated(config.isolation ? std::make_unique<Context>(presenter->context().device(), *config.isolation)
                                    : nullptr),
          scene(view.request_.scene),
          session(isolated ? *isolated : presenter->context(), *scene, config),
          picture(session.renderer()),
          profiler(session.renderer(), view.status_),
          prober(session.renderer()) {
        if (isolated) relay.emplace(*isolated, presenter->context(), *presenter);
        session.render_device().launcher().between_launches([&view] { view.leave_outdated_work(); });
    }

    Display& display() { return relay ? static_cast<Display&>(*relay) : *presenter; }

    std::shared_ptr<Presenter> presenter;
    std::unique_ptr<Context> isolated;  ///< null while the session runs in the presenter's context
    std::optional<RelayDisplay> relay;
    std::shared_ptr<const Scene> scene;           ///< the last scene that the session was given
    std::shared_ptr<const SceneChanges> changes;  ///< the last changes to that scene
    RenderSession session;
    LivePicture picture;
    Profiler profiler;
    Prober prober;
    Size capacity;
    std::shared_ptr<const UserKernel> drawn;  ///< the version in the last picture
    bool has_new_picture = false;
};

LiveView::LiveView(Config config) : config_(std::move(config)), kernels_(config_.kernels, status_.kernels) {}

LiveView::~LiveView() = default;

void LiveView::set_request(ViewRequest request) {
    request_ = std::move(request);
    asked_settings_ = request_.settings;
    request_.settings = kernels_.follow_file(asked_settings_);
}

void LiveView::announce(std::string_view work, size_t device) const {
    config_.announce(fmt::format("{} {}…", work, config_.devices.at(device).name));
}

std::unique_ptr<LiveView::DeviceState> LiveView::start_session(std::shared_ptr<Presenter> presenter, size_t device) {
    // A mistake in the user's own kernel must not look like a device that cannot be used.
    const bool compiles_frame = !shows_user_kernel(request_.settings);
    SessionConfig session{.kernels = kernels_.running_sources(),
                          .macros = config_.macros,
                          .builder = request_.builder,
                          .first_frame = compiles_frame ? &request_.settings : nullptr};
    if (kernels_.needs_isolation(asked_settings_)) session.isolation = config_.isolation;
    session.warn = [this](std::string_view subject, std::string_view text) {
        notify({Severity::warning, std::string(subject), std::string(text)});
    };
    announce("Building the tree on", device);
    auto state = std::make_unique<DeviceState>(std::move(presenter), session, *this);
    // The kernels are compiled now, so that a device that cannot build them never replaces one that works.
    announce("Compiling kernels for", device);
    if (compiles_frame) state->session.renderer().passes(request_.settings, {1, 1});
    return state;
}

void LiveView::restart_session() {
    config_.on_own_work();
    const std::shared_ptr<Presenter> presenter = device_->presenter;
    const Size capacity = device_->capacity;
    const FrameReport frame = status_.frame;
    forget_device();
    for (;;) {
        try {
            device_ = start_session(presenter, status_.choice.device);
            break;
        } catch (const KernelFault& fault) {
            if (kernels_.fall_back(fault) != EditedKernels::Fallback::of_folder) return recover(fault);
        } catch (const std::exception& error) {
            return recover(error);
        }
    }
    device_->capacity = capacity;
    status_.route = presenter->route();
    status_.frame = frame;
}

void LiveView::open(const DeviceChoice& choice) {
    announce("Preparing", choice.device);
    OpenedRoute opened = open_route({config_.gl, config_.read_in_window},
                                    require_usable(config_.devices.at(choice.device)), choice.route);
    std::unique_ptr<DeviceState> opened_device = start_session(std::move(opened.presenter), choice.device);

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
    // AMD's driver for Windows ends the sharing with a GL context when either of two OpenCL contexts on it is released.
    if (device_ && status_.route == Route::sharing && choice.route <= Route::sharing &&
        choice.device == status_.choice.device) {
        status_.choice = choice;
        return;
    }
    try {
        open(choice);
    } catch (const std::exception& error) {
        notify({Severity::error, fmt::format("Cannot use {}", config_.devices.at(choice.device).name), error.what()});
    }
}

void LiveView::tune(TuningRequest command, const SweepConfig& config) {
    if (device_) tuner_.submit(command, config);
}

bool LiveView::step() {
    if (sync_candidate() || request_.picture.area() == 0) return false;
    bool more = false;
    const auto run = [&](std::string_view title, const std::function<void()>& work,
                         Evidence evidence = Evidence::none) {
        if (attempt(title, work, evidence) == Attempt::retry) more = true;
    };
    if (device_ && kernels_.needs_isolation(asked_settings_) != (device_->isolated != nullptr)) restart_session();
    announce("Compiling kernels for", status_.choice.device);
    run("The kernels cannot be reloaded", [&] { sync_kernels(); });
    announce("Building the tree on", status_.choice.device);
    run("The scene cannot be changed", [&] { sync_scene(); });
    run("The tree cannot be built", [&] { sync_bvh(); });
    // A new version of the user's kernel shows its picture before its watched variant is compiled.
    const bool probes_later = shows_user_kernel(request_.settings) && device_ &&
                              device_->drawn != request_.settings.kernel.source && !failed_job_;
    announce("Probing on", status_.choice.device);
    if (!probes_later)
        run(
            "The pixel cannot be probed", [&] { sync_probe(); }, Evidence::faults);
    announce("Tuning", status_.choice.device);
    run("Tuning failed", [&] { more = tuner_.step(device_->session, request_) || more; });
    if (tuner_.needs_new_session()) restart_session();
    more = draw() || more || probes_later;
    announce("Measuring on", status_.choice.device);
    const auto measure = [&] { more = device_->profiler.step(request_) || more; };
    if (!probes_later) run("The kernel cannot be measured", measure, Evidence::faults);
    sync_check();
    return more && device_;
}

std::optional<double> LiveView::poll_interval() const {
    constexpr double bvh_poll_seconds = 0.05;
    if (request_.picture.area() == 0 || request_.candidate) return {};
    if (status_.expects_better_tree) return bvh_poll_seconds;
    return kernels_.poll_interval(asked_settings_);
}

LiveView::Attempt LiveView::attempt(std::string_view title, const std::function<void()>& work, Evidence evidence) {
    if (!device_) return Attempt::failed;
    try {
        work();
        return Attempt::done;
    } catch (const OutdatedWork&) {
        return Attempt::retry;
    } catch (const KernelFault& fault) {
        return survive(fault, title, evidence);
    } catch (const DeviceError& error) {
        recover(error);
        return Attempt::retry;
    } catch (const std::exception& error) {
        const auto* build_error = dynamic_cast<const BuildError*>(&error);
        if (build_error != nullptr && fall_back_on_kernels(*build_error, evidence)) return Attempt::retry;
        notify({Severity::error, std::string(title), error.what()});
        return Attempt::failed;
    }
}

void LiveView::sync_kernels() {
    const auto build = [&](const KernelSources& sources) {
        config_.on_own_work();
        device_->session.render_device().reload_kernels(sources);
    };
    const KernelStatus& kernels = status_.kernels;
    const std::shared_ptr<const UserKernel> running = kernels.running;
    const bool had_error = !kernels.error.empty();
    const bool is_new = kernels_.follow_folder(build);
    request_.settings = kernels_.follow_file(asked_settings_);
    if (kernels.running != running) config_.on_own_work();
    if (is_new) {
        failed_job_.reset();
        events_.message = "Kernels loaded";
    } else if (!kernels.error.empty() && !had_error) {
        events_.message = "";
    }
}

bool LiveView::fall_back_on_kernels(const BuildError& error, Evidence evidence) {
    const EditedKernels::Fallback fallback = kernels_.fall_back(error, evidence != Evidence::all);
    if (fallback == EditedKernels::Fallback::none) return false;
    events_.message = "";
    request_.settings = kernels_.follow_file(asked_settings_);
    if (fallback == EditedKernels::Fallback::of_folder) {
        attempt("The kernels cannot be reloaded",
                [&] { device_->session.render_device().reload_kernels(kernels_.running_sources()); });
    }
    return true;
}

LiveView::Attempt LiveView::survive(const KernelFault& fault, std::string_view title, Evidence evidence) {
    const bool spares_file = evidence == Evidence::none && find_pass(fault.finding().kernel) == nullptr;
    if (spares_file) {
        notify({Severity::error, std::string(title), fault.what()});
    } else if (kernels_.fall_back(fault) == EditedKernels::Fallback::none) {
        recover(fault);
        return Attempt::retry;
    }
    events_.message = "";
    request_.settings = kernels_.follow_file(asked_settings_);
    restart_session();
    return Attempt::retry;
}

void LiveView::leave_outdated_work() {
    constexpr double ms_between_looks = 500;
    if (!since_look_ || since_look_->ms() < ms_between_looks) return;
    since_look_.emplace();
    if (kernels_.have_changed() || (config_.newest_kernel && config_.newest_kernel() != asked_settings_.kernel))
        throw OutdatedWork();
}

void LiveView::sync_check() {
    if (!device_) return;
    const auto describe = [this] {
        const std::optional<Pin>& pin = request_.probe.pin;
        return CheckRequest{
            .device = config_.devices.at(status_.choice.device),
            .scene = device_->session.scene(),
            .settings = asked_settings_,
            .picture = request_.picture,
            .macros = config_.macros,
            .pinned = pin && pin->picture == request_.picture ? std::optional(pin->pixel) : std::nullopt,
            .time_limit_s = config_.isolation.time_limit_s};
    };
    kernels_.sync_check(describe, request_.checks);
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

std::function<void()> LiveView::cast(const RayFilter& filter, const RayJob& job) {
    std::function<void()> result;
    if (request_.candidate) return result;
    announce("Compiling kernels for", status_.choice.device);
    attempt("The surfaces nearby cannot be found", [&] {
        sync_scene();
        if (!holds_scene()) return;
        RenderDevice& device = device_->session.render_device();
        result = job([&](std::span<const QueryRay> rays) { return cast_in_scene(device, filter, rays); });
    });
    return result;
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
    const Attempt outcome = attempt(
        "The picture cannot be drawn",
        [&] {
            const Settings settings = drawable_settings();
            grow_presenter();
            since_look_.emplace();
            if (device_->picture.step(settings, job.picture, device_->display())) record_frame();
            status_.blockers = device_->picture.blockers();
        },
        Evidence::all);
    since_look_.reset();
    if (outcome == Attempt::failed) failed_job_ = job;
    return outcome == Attempt::done ? !device_->picture.finished() : outcome == Attempt::retry;
}

void LiveView::forget_device() {
    tuner_.leave_session();
    device_.reset();
    since_look_.reset();
    failed_job_.reset();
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
    if (!status_.kernels.error.empty()) throw Error(status_.kernels.error);
    const Settings settings = drawable_settings();
    if (const Refusal* refusal = refusal_among(status_.passes)) throw Error(refusal->reason);
    grow_presenter();
    device_->picture.full_frame(settings, request_.picture, device_->display());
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
    kernels_.describe(status_.running);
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
    device_->drawn = request_.settings.kernel.source;
    if (status_.frame.size == request_.picture) kernels_.confirm();
}

void LiveView::recover(const std::exception& error) {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_failure_ > failure_free_period) restarts_ = 0;
    last_failure_ = now;
    forget_device();

    std::string cause = error.what();
    while (restarts_ < max_restarts && !config_.isolation.stop.stop_requested()) {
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
