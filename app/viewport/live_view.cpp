#include "app/viewport/live_view.h"

#include <algorithm>

#include "app/viewport/prober.h"
#include "app/viewport/tuner.h"
#include "engine/compute/program.h"
#include "engine/platform/process.h"
#include "engine/render/session/live_picture.h"

namespace gnomon {
namespace {

/// A device that fails more often than this, with no calm spell between, is left alone.
constexpr int most_rebuilds = 3;
constexpr std::chrono::minutes calm_spell{1};

/// Room to spare, so that dragging the window's edge does not reallocate on every frame.
uint32_t with_slack(uint32_t pixels) {
    constexpr uint32_t step = 128;
    return (pixels + step - 1) / step * step;
}

}  // namespace

struct LiveView::Rig {
    Rig(std::unique_ptr<Presenter> opened, const SessionConfig& config, LiveView& view)
        : presenter(std::move(opened)),
          scene(view.request_.scene),
          session(presenter->context(), *scene, config),
          picture(session.renderer()),
          tuner(session, view.status_, view.events_),
          prober(session.renderer()) {}

    std::unique_ptr<Presenter> presenter;
    std::shared_ptr<const Scene> scene;           ///< the last that the session was given
    std::shared_ptr<const SceneChanges> changes;  ///< and the last changes to that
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
    auto rig = std::make_unique<Rig>(std::move(opened.presenter), session, *this);
    // So that a device that cannot build them never replaces one that works.
    announce("Compiling kernels for", choice.device);
    rig->session.renderer().passes(request_.settings, {1, 1});

    forget_device();
    rig_ = std::move(rig);
    status_.choice = choice;
    status_.route = rig_->presenter->route();
    status_.route_failures = std::move(opened.failures);
    for (const RouteFailure& failure : status_.route_failures) {
        if (!failure.is_news(choice.route)) continue;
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

void LiveView::tune(TuningRequest wish, const SweepConfig& config) {
    if (rig_) rig_->tuner.submit(wish, config);
}

bool LiveView::step() {
    if (follow_candidate() || request_.picture.area() == 0) return false;
    bool more = false;
    const auto run = [&](std::string_view title, const std::function<void()>& work) {
        if (attempt(title, work) == Attempt::worth_repeating) more = true;
    };
    announce("Compiling kernels for", status_.choice.device);
    run("The kernels cannot be reloaded", [&] { follow_kernels(); });
    announce("Building the tree on", status_.choice.device);
    run("The scene cannot be changed", [&] { follow_scene(); });
    run("The tree cannot be built", [&] { follow_tree(); });
    announce("Probing on", status_.choice.device);
    run("The pixel cannot be probed", [&] { follow_probe(); });
    announce("Tuning", status_.choice.device);
    run("Tuning failed", [&] { more = rig_->tuner.step(request_) || more; });
    return (draw() || more) && rig_;
}

std::optional<double> LiveView::patience() const {
    constexpr double between_looks_at_the_tree = 0.05;
    if (request_.picture.area() == 0 || request_.candidate) return {};
    if (status_.expects_better_tree) return between_looks_at_the_tree;
    return config_.kernels.empty() ? std::nullopt : std::optional(KernelWatch::seconds_between_looks);
}

LiveView::Attempt LiveView::attempt(std::string_view title, const std::function<void()>& work) {
    if (!rig_) return Attempt::failed;
    try {
        work();
        return Attempt::done;
    } catch (const DeviceError& error) {
        recover(error);
        return Attempt::worth_repeating;
    } catch (const std::exception& error) {
        const bool is_build_error = dynamic_cast<const BuildError*>(&error) != nullptr;
        if (is_build_error && fall_back_on_kernels(error.what())) return Attempt::worth_repeating;
        notify({Severity::error, std::string(title), error.what()});
        return Attempt::failed;
    }
}

void LiveView::follow_kernels() {
    const auto build = [&](const KernelSources& sources) {
        config_.stir();
        rig_->session.render_device().reload_kernels(sources);
    };
    if (kernels_.follow(build)) {
        failed_job_.reset();
        events_.message = "Kernels loaded";
    } else if (!kernels_.error().empty() && status_.kernel_error.empty()) {
        events_.message = "";
    }
    status_.kernel_error = kernels_.error();
}

bool LiveView::fall_back_on_kernels(const std::string& error) {
    if (!kernels_.fall_back(error)) return false;
    events_.message = "";
    attempt("The kernels cannot be reloaded",
            [&] { rig_->session.render_device().reload_kernels(kernels_.running()); });
    return true;
}

/// Says whether there is one.
bool LiveView::follow_candidate() {
    const std::shared_ptr<const Scene>& candidate = request_.candidate;
    if (candidate == status_.upload.scene) return candidate != nullptr;
    status_.upload = {candidate};
    if (!candidate || !rig_) return candidate != nullptr;
    config_.announce("");
    // They are shown only if the scene is taken.
    std::vector<Notice> others = std::exchange(events_.notices, {});
    try {
        rig_->session.set_scene(*candidate);
        rig_->scene = candidate;
    } catch (const std::exception& error) {
        status_.upload.error = fmt::format("{}: {}", candidate->file.string(), error.what());
    }
    status_.upload.warnings = std::exchange(events_.notices, std::move(others));
    platform::return_free_memory();
    return true;
}

void LiveView::follow_scene() {
    if (std::exchange(rig_->scene, request_.scene) != request_.scene) {
        failed_job_.reset();
        rig_->changes.reset();
        rig_->session.set_scene(*request_.scene);
    }
    if (holds_scene() && request_.changes && std::exchange(rig_->changes, request_.changes) != request_.changes) {
        failed_job_.reset();
        rig_->session.render_device().change_scene(*request_.changes);
    }
    if (!holds_scene() || std::exchange(status_.opened, request_.opened) == request_.opened) return;
    status_.blockers.clear();
    status_.probe = std::make_shared<ProbeResult>();
}

/// Or else its upload has failed, and the device's objects are not the window's.
bool LiveView::holds_scene() const {
    return rig_->session.scene().geometry == request_.scene->geometry;
}

void LiveView::follow_tree() {
    RenderDevice& device = rig_->session.render_device();
    status_.expects_better_tree = false;  // in case of a throw
    rig_->session.set_builder(request_.builder);
    device.adopt_better_tree();
    status_.tree_by = device.trees().built_by();
    status_.build_ms = device.trees().build_ms();
    status_.expects_better_tree = device.trees().expects_better();
}

void LiveView::follow_probe() {
    // None, in case of a throw.
    const std::shared_ptr<const ProbeResult> last = std::exchange(status_.probe, std::make_shared<ProbeResult>());
    if (!holds_scene()) return;
    status_.probe = rig_->prober.update(request_) ? std::make_shared<ProbeResult>(rig_->prober.result()) : last;
}

std::optional<SurfaceHit> LiveView::pick(const Camera& camera, Size picture, const dvec2& point) {
    std::optional<SurfaceHit> hit;
    if (request_.candidate || picture.area() == 0) return hit;
    announce("Compiling kernels for", status_.choice.device);
    attempt("The surface under the cursor cannot be found", [&] {
        follow_scene();
        if (holds_scene()) hit = object_at(rig_->session.renderer(), camera, picture, point);
    });
    return hit;
}

bool LiveView::lend_renderer(std::string_view title, const std::function<void(Renderer&)>& work) {
    if (!rig_) notify({Severity::error, std::string(title), "No device is tracing."});
    config_.announce("");
    return attempt(title, [&] {
               follow_scene();
               if (request_.candidate || !holds_scene()) fail("The device has another scene just now.");
               work(rig_->session.renderer());
           }) == Attempt::done;
}

bool LiveView::draw() {
    const Job job{request_.settings, request_.picture};
    if (job == failed_job_) return false;
    failed_job_.reset();
    const Attempt outcome = attempt("The picture cannot be drawn", [&] {
        const Settings settings = drawable_settings();
        make_room();
        if (rig_->picture.step(settings, job.picture, *rig_->presenter)) record_frame();
        status_.blockers = rig_->picture.blockers();
    });
    if (outcome == Attempt::failed) failed_job_ = job;
    return outcome == Attempt::done ? !rig_->picture.finished() : outcome == Attempt::worth_repeating;
}

void LiveView::forget_device() {
    rig_.reset();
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
    follow_kernels();
    follow_scene();
    follow_tree();
    // Times of other kernels than the ones asked for would mislead.
    if (!kernels_.error().empty()) throw Error(kernels_.error());
    const Settings settings = drawable_settings();
    if (const Refusal* refusal = refusal_among(status_.passes)) throw Error(refusal->reason);
    make_room();
    rig_->picture.full_frame(settings, request_.picture, *rig_->presenter);
    status_.blockers = rig_->picture.blockers();
    record_frame();
}

std::optional<PictureSource> LiveView::take_picture() {
    if (!rig_ || !std::exchange(rig_->has_new_picture, false)) return {};
    return rig_->presenter->source();
}

void LiveView::note_read() {
    if (rig_) rig_->presenter->note_read();
}

Settings LiveView::drawable_settings() {
    Renderer& renderer = rig_->session.renderer();
    Settings settings = request_.settings;
    announce("Compiling kernels for", status_.choice.device);
    status_.passes = renderer.passes(settings, request_.picture);
    status_.running = status_.passes;
    // What was good on the last device may not be on this one.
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

void LiveView::make_room() {
    const Size needed{std::max(rig_->capacity.width, with_slack(request_.picture.width)),
                      std::max(rig_->capacity.height, with_slack(request_.picture.height))};
    if (needed == rig_->capacity) return;
    rig_->capacity = {};  // in case the resize fails
    rig_->presenter->resize(needed);
    rig_->capacity = needed;
}

void LiveView::record_frame() {
    rig_->has_new_picture = true;
    status_.frame = rig_->picture.report();
}

void LiveView::recover(const DeviceError& error) {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_failure_ > calm_spell) rebuilds_ = 0;
    last_failure_ = now;
    forget_device();

    std::string cause = error.what();
    while (rebuilds_ < most_rebuilds) {
        ++rebuilds_;
        try {
            open(status_.choice);
            notify({Severity::warning, "The device failed and was restarted", cause});
            return;
        } catch (const std::exception& again) {
            cause = again.what();
        }
    }
    rebuilds_ = 0;  // whatever the user opens next starts afresh
    notify({Severity::error, "The device keeps failing, so tracing has stopped",
            cause + "\nPick a device on the Device tab to start again."});
}

}  // namespace gnomon
