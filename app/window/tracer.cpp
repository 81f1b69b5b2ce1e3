#include "app/window/tracer.h"

#include <algorithm>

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
    explicit Rig(std::unique_ptr<Presenter> opened)
        : presenter(std::move(opened)), renderer(presenter->context()), picture(renderer) {}

    std::unique_ptr<Presenter> presenter;
    Renderer renderer;
    LivePicture picture;
    Size capacity;
    bool has_picture = false;
};

Tracer::Tracer(GLFWwindow* window, WindowState& state) : window_(window), state_(state) {}

Tracer::~Tracer() = default;

void Tracer::open(const DeviceChoice& choice) {
    OpenedRoute opened = open_route(window_, state_.devices.at(choice.device), choice.route.value_or(Route::sharing));
    auto rig = std::make_unique<Rig>(std::move(opened.presenter));
    rig->renderer.set_scene(state_.scene);
    // This builds the kernels, so a device that cannot build them never replaces one that works.
    rig->renderer.passes(state_.settings, {1, 1});

    rig_ = std::move(rig);
    failed_job_.reset();
    TraceStatus& status = state_.status;
    status.choice = choice;
    status.route = rig_->presenter->route();
    status.route_failures = std::move(opened.failures);
    status.frame = {};
    if (choice.route && choice.route != status.route && !status.route_failures.empty()) {
        state_.notices.add({Severity::warning,
                            fmt::format("Using the {} route, not {}", name_of(*status.route), name_of(*choice.route)),
                            status.route_failures.front().reason});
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
    const Job job{state_.settings, state_.picture};
    if (!rig_ || job.picture.area() == 0 || job == failed_job_) return false;
    try {
        const Settings settings = drawable_settings();
        make_room();
        if (rig_->picture.step(settings, job.picture, *rig_->presenter)) record_frame();
        failed_job_.reset();
        return !rig_->picture.finished();
    } catch (const DeviceError& error) {
        recover(error);
        return rig_ != nullptr;
    } catch (const std::exception& error) {
        state_.notices.add({Severity::error, "The picture cannot be drawn", error.what()});
        failed_job_ = job;
        return false;
    }
}

void Tracer::full_frame() {
    const Settings settings = drawable_settings();
    if (const Refusal* refusal = refusal_among(state_.status.passes)) throw Error(refusal->reason);
    make_room();
    rig_->picture.full_frame(settings, state_.picture, *rig_->presenter);
    record_frame();
}

std::optional<dvec3> Tracer::pick(const dvec2& point) {
    if (!rig_ || state_.picture.area() == 0) return {};
    const Camera& camera = state_.settings.camera;
    try {
        return rig_->renderer.pick(camera.eye, direction_through(camera, state_.picture, point));
    } catch (const DeviceError& error) {
        recover(error);
    } catch (const std::exception& error) {
        state_.notices.add({Severity::error, "The surface under the cursor cannot be found", error.what()});
    }
    return {};
}

unsigned Tracer::texture() const {
    return rig_ && rig_->has_picture ? rig_->presenter->texture() : 0;
}

Settings Tracer::drawable_settings() {
    TraceStatus& status = state_.status;
    Settings settings = state_.settings;
    status.passes = rig_->renderer.passes(settings, state_.picture);
    if (refusal_among(status.passes) != nullptr) {
        settings.launch = status.launch;
        // What was good on the last device may not be on this one.
        if (refusal_among(rig_->renderer.passes(settings, state_.picture)) != nullptr) settings.launch = {};
    }
    status.launch = settings.launch;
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
    state_.status.route.reset();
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
