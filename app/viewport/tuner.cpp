#include "app/viewport/tuner.h"

#include <utility>

#include "engine/render/tuning/tuning_store.h"

namespace gnomon {
namespace {

/// The finals draw a slow frame in bands of this length, so that a cancel or a new request is soon seen. It is several
/// times as long as a launch, so the kernels are launched much as for a whole frame.
constexpr double responsive_band_ms = 100;

}  // namespace

void Tuner::submit(TuningRequest command, SweepConfig config) {
    pending_ = command;
    config_ = std::move(config);
    config_.band_ms = responsive_band_ms;
}

bool Tuner::step(const ViewRequest& request) {
    RenderDevice& device = session_.render_device();
    status_.sweep_progress.reset();
    // A sweep waits for the host's BVH, since times for one that is about to be replaced would be of no use.
    const bool asks_for_sweep = pending_ == TuningRequest::sweep || pending_ == TuningRequest::auto_tune;
    if (asks_for_sweep && !sweep_ && device.trees().expects_better()) {
        status_.sweep_progress = 0;
        return false;
    }
    if (const std::optional<TuningRequest> command = std::exchange(pending_, {})) execute(*command, request);
    // The sweep is moved out for the step, so that an exception destroys it.
    std::unique_ptr<Sweep> sweep = std::move(sweep_);
    if (!sweep) return false;
    if (device.tree_version() != swept_version_) {
        status_.sweep = std::make_shared<SweepResults>();
        events_.notices.push_back(
            {Severity::warning, "The sweep was dropped", "The scene or the kernels changed under it."});
        return false;
    }
    const bool unfinished = sweep->step();
    publish(*sweep);
    if (unfinished) {
        status_.sweep_progress = sweep->progress();
        sweep_ = std::move(sweep);
    } else if (stores_winners_) {
        store(*sweep);
    }
    return unfinished;
}

void Tuner::execute(TuningRequest command, const ViewRequest& request) {
    sweep_.reset();
    if (command == TuningRequest::cancel) return;
    if (command == TuningRequest::forget) return forget();
    status_.sweep = std::make_shared<SweepResults>();
    stores_winners_ = command == TuningRequest::auto_tune;
    swept_version_ = session_.render_device().tree_version();
    sweep_ = std::make_unique<Sweep>(session_.renderer(), request.settings, request.picture, config_);
}

void Tuner::store(const Sweep& sweep) {
    events_.has_tuned = true;
    const Tuning tuning = sweep.winners(session_.render_device().tuning());
    const bool is_new = tuning != session_.render_device().tuning();
    session_.store_tuning(tuning);
    std::string message = is_new ? "Tuned, and stored for this device" : "Tuned: no setting beat those in use";
    if (const std::optional<double> speedup = sweep.frame_speedup())
        message += fmt::format(". The kernels are {:.2f} times as fast at this size", *speedup);
    if (are_unsteady(sweep.trials())) message += ". Times were unsteady, so try again on an idle device";
    events_.message = message;
}

void Tuner::forget() {
    session_.render_device().set_tuning({});
    const std::string warning = forget_tuning(session_.device());
    if (!warning.empty()) events_.notices.push_back({Severity::warning, "Stored tuning", warning});
}

void Tuner::publish(const Sweep& sweep) {
    const auto index_of = [&](const Trial* trial) {
        return trial != nullptr ? std::optional(static_cast<size_t>(trial - sweep.trials().data())) : std::nullopt;
    };
    SweepResults results{.trials = sweep.trials(), .size = sweep.size()};
    for (const std::string& kernel : sweep.kernels()) {
        results.kernels.push_back(
            {kernel, index_of(sweep.best(kernel)), index_of(sweep.untuned(kernel)), index_of(sweep.chosen(kernel))});
    }
    status_.sweep = std::make_shared<SweepResults>(std::move(results));
}

}  // namespace gnomon
