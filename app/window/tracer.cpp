#include "app/window/tracer.h"

#include <algorithm>

#include "app/present/texture_route.h"
#include "app/window/prober.h"
#include "app/window/tuner.h"
#include "engine/compute/program.h"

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

struct Tracer::Rig {
    Rig(std::unique_ptr<Presenter> opened, const KernelSources& kernels, WindowState& state)
        : presenter(std::move(opened)),
          renderer(presenter->context(), kernels),
          picture(renderer),
          tuner(renderer, state),
          prober(renderer, state),
          scene_edits(state.scene_edits),
          scenes_opened(state.files.opened) {}

    std::unique_ptr<Presenter> presenter;
    Renderer renderer;
    LivePicture picture;
    Tuner tuner;
    Prober prober;
    uint64_t scene_edits;
    uint64_t scenes_opened;
    Size capacity;
    bool has_picture = false;
};

Tracer::Tracer(GLFWwindow* window, WindowState& state, std::filesystem::path kernels)
    : window_(window), state_(state), kernels_(std::move(kernels)) {}

Tracer::~Tracer() = default;

void Tracer::open(const DeviceChoice& choice) {
    OpenedRoute opened = open_route(window_, require_usable(state_.devices.at(choice.device)), choice.route);
    auto rig = std::make_unique<Rig>(std::move(opened.presenter), kernels_.running(), state_);
    rig->renderer.device().set_builder(state_.builder);
    rig->renderer.set_scene(state_.scene);
    // This builds the kernels, so a device that cannot build them never replaces one that works.
    rig->renderer.passes(state_.settings, {1, 1});

    rig_ = std::move(rig);
    failed_job_.reset();
    drop_sweep();
    warn_of_limits();
    TraceStatus& status = state_.status;
    status.choice = choice;
    status.route = rig_->presenter->route();
    status.route_failures = std::move(opened.failures);
    status.frame = {};
    for (const RouteFailure& failure : status.route_failures) {
        if (!failure.is_news(choice.route)) continue;
        state_.notices.add({Severity::warning,
                            fmt::format("Using the {} route, not {}", name_of(*status.route), name_of(failure.route)),
                            failure.reason});
    }
}

void Tracer::switch_to(const DeviceChoice& choice) {
    try {
        open(choice);
    } catch (const std::exception& error) {
        state_.notices.add(
            {Severity::error, fmt::format("Cannot use {}", state_.devices.at(choice.device).name), error.what()});
    }
}

bool Tracer::step() {
    if (state_.picture.area() == 0) return false;
    bool more = false;
    const auto run = [&](std::string_view title, const std::function<void()>& work) {
        if (attempt(title, work) == Attempt::worth_repeating) more = true;
    };
    run("The kernels cannot be reloaded", [&] { follow_kernels(); });
    run("The scene cannot be changed", [&] { follow_scene(); });
    run("The tree cannot be built", [&] { follow_tree(); });
    run("The pixel cannot be probed", [&] { rig_->prober.update(); });
    if (state_.tuning.progress) wait_for_gl();  // or GL would take turns with the kernels that are timed
    run("Tuning failed", [&] { more = rig_->tuner.step() || more; });
    return (draw() || more) && rig_;
}

Tracer::Attempt Tracer::attempt(std::string_view title, const std::function<void()>& work) {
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
        state_.notices.add({Severity::error, std::string(title), error.what()});
        return Attempt::failed;
    }
}

void Tracer::follow_kernels() {
    if (kernels_.follow([&](const KernelSources& sources) { rig_->renderer.device().reload_kernels(sources); })) {
        failed_job_.reset();
        state_.message = "Kernels loaded";
    } else if (!kernels_.error().empty() && state_.status.kernel_error.empty()) {
        state_.message.clear();
    }
    state_.status.kernel_error = kernels_.error();
}

bool Tracer::fall_back_on_kernels(const std::string& error) {
    if (!kernels_.fall_back(error)) return false;
    state_.message.clear();
    attempt("The kernels cannot be reloaded", [&] { rig_->renderer.device().reload_kernels(kernels_.running()); });
    return true;
}

void Tracer::follow_scene() {
    if (rig_->scene_edits == state_.scene_edits) return;
    rig_->scene_edits = state_.scene_edits;
    failed_job_.reset();
    rig_->renderer.set_scene(state_.scene);
    if (std::exchange(rig_->scenes_opened, state_.files.opened) != state_.files.opened) warn_of_limits();
}

void Tracer::follow_tree() {
    RenderDevice& tracer = rig_->renderer.device();
    TraceStatus& status = state_.status;
    status.expects_better_tree = false;  // in case of a throw
    if (tracer.builder() != state_.builder) {
        tracer.set_builder(state_.builder);
        tracer.rebuild_tree();
    }
    tracer.adopt_better_tree();
    status.tree_by = tracer.trees().built_by();
    status.build_ms = tracer.trees().build_ms();
    status.expects_better_tree = tracer.trees().expects_better();
}

void Tracer::warn_of_limits() {
    const std::string& warning = rig_->renderer.device().device_scene().warning();
    if (!warning.empty()) state_.notices.add({Severity::warning, rig_->presenter->context().device().name, warning});
}

void Tracer::try_scene(const Scene& scene) {
    try {
        if (rig_) rig_->renderer.set_scene(scene);
    } catch (const Error& error) {
        fail("{}: {}", scene.file.string(), error.what());
    }
}

std::optional<SurfaceHit> Tracer::hit_at(const dvec2& point) {
    std::optional<SurfaceHit> surface_hit;
    attempt("The object under the cursor cannot be found",
            [&] { surface_hit = object_at(rig_->renderer, state_.settings.camera, state_.picture, point); });
    return surface_hit;
}

bool Tracer::draw() {
    const Job job{state_.settings, state_.picture};
    if (job == failed_job_) return false;
    failed_job_.reset();
    const Attempt outcome = attempt("The picture cannot be drawn", [&] {
        const Settings settings = drawable_settings();
        make_room();
        if (rig_->picture.step(settings, job.picture, *rig_->presenter)) record_frame();
        state_.status.blockers = rig_->picture.blockers();
    });
    if (outcome == Attempt::failed) failed_job_ = job;
    return outcome == Attempt::done ? !rig_->picture.finished() : outcome == Attempt::worth_repeating;
}

void Tracer::drop_sweep() {
    TuningState& tuning = state_.tuning;
    if (tuning.progress) state_.notices.add({Severity::warning, "The sweep was dropped", "Its device is gone."});
    tuning.progress.reset();
    tuning.results = {};
}

void Tracer::full_frame() {
    follow_kernels();
    follow_tree();
    // Times of other kernels than the ones asked for would mislead.
    if (!kernels_.error().empty()) throw Error(kernels_.error());
    const Settings settings = drawable_settings();
    if (const Refusal* refusal = refusal_among(state_.status.passes)) throw Error(refusal->reason);
    make_room();
    rig_->picture.full_frame(settings, state_.picture, *rig_->presenter);
    state_.status.blockers = rig_->picture.blockers();
    record_frame();
}

std::optional<dvec3> Tracer::pick(const dvec2& point) {
    if (state_.picture.area() == 0) return {};
    const Camera& camera = state_.settings.camera;
    std::optional<dvec3> surface;
    attempt("The surface under the cursor cannot be found",
            [&] { surface = rig_->renderer.pick(camera.eye, direction_through(camera, state_.picture, point)); });
    return surface;
}

PictureSource Tracer::source() const {
    return rig_ && rig_->has_picture ? rig_->presenter->source() : PictureSource();
}

void Tracer::note_drawn() {
    if (rig_) rig_->presenter->note_drawn();
}

Settings Tracer::drawable_settings() {
    TraceStatus& status = state_.status;
    Settings settings = state_.settings;
    status.passes = rig_->renderer.passes(settings, state_.picture);
    status.running = status.passes;
    // What was good on the last device may not be on this one.
    for (const LaunchSettings& fallback : {status.launch, LaunchSettings()}) {
        if (refusal_among(status.running) == nullptr) break;
        settings.launch = fallback;
        status.running = rig_->renderer.passes(settings, state_.picture);
    }
    status.launch = settings.launch;
    status.traversal = rig_->renderer.device().traversal_for(settings.launch);
    state_.tuning.is_tuned = rig_->renderer.device().tuning() != Tuning();
    return settings;
}

void Tracer::make_room() {
    const Size needed{std::max(rig_->capacity.width, with_slack(state_.picture.width)),
                      std::max(rig_->capacity.height, with_slack(state_.picture.height))};
    if (needed == rig_->capacity) return;
    rig_->has_picture = false;
    rig_->capacity = {};  // in case the resize fails
    rig_->presenter->resize(needed);
    rig_->capacity = needed;
}

void Tracer::record_frame() {
    TraceStatus& status = state_.status;
    rig_->has_picture = true;
    status.frame = rig_->picture.report();
    status.history.add({status.frame.frame_ms, status.frame.size == state_.picture});
}

void Tracer::recover(const DeviceError& error) {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_failure_ > calm_spell) rebuilds_ = 0;
    last_failure_ = now;
    rig_.reset();
    drop_sweep();
    state_.status.route.reset();
    state_.status.expects_better_tree = false;
    state_.status.frame = {};

    std::string cause = error.what();
    while (rebuilds_ < most_rebuilds) {
        ++rebuilds_;
        try {
            open(state_.status.choice);
            state_.notices.add({Severity::warning, "The device failed and was restarted", cause});
            return;
        } catch (const std::exception& again) {
            cause = again.what();
        }
    }
    rebuilds_ = 0;  // whatever the user opens next starts afresh
    state_.notices.add({Severity::error, "The device keeps failing, so tracing has stopped",
                        cause + "\nPick a device on the Device tab to start again."});
}

}  // namespace gnomon
