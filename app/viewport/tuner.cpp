#include "app/viewport/tuner.h"

#include <utility>

namespace gnomon {

void Tuner::ask(TuningRequest wish, SweepConfig config) {
    wish_ = wish;
    config_ = std::move(config);
}

bool Tuner::step(const ViewRequest& request) {
    RenderDevice& device = session_.render_device();
    status_.sweep_progress.reset();
    // The sweep times the tree that stays.
    const bool asks_for_sweep = wish_ == TuningRequest::sweep || wish_ == TuningRequest::auto_tune;
    if (asks_for_sweep && !sweep_ && device.trees().expects_better()) {
        status_.sweep_progress = 0;
        return false;
    }
    if (const std::optional<TuningRequest> wish = std::exchange(wish_, {})) take(*wish, request);
    // Held here for the step, so that a throw ends it.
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
        events_.has_tuned = true;
        const Tuning tuning = sweep->winners(device.tuning());
        const bool is_new = tuning != device.tuning();
        session_.store_tuning(tuning);
        events_.message =
            fmt::format("{}{}", is_new ? "Tuned, and stored for this device" : "Tuned: no setting beat those in use",
                        are_unsteady(sweep->trials()) ? ". Times were unsteady, so try again on an idle device" : "");
    }
    return unfinished;
}

void Tuner::take(TuningRequest wish, const ViewRequest& request) {
    sweep_.reset();
    if (wish == TuningRequest::cancel) return;
    if (wish == TuningRequest::forget) return session_.store_tuning({});
    status_.sweep = std::make_shared<SweepResults>();
    stores_winners_ = wish == TuningRequest::auto_tune;
    swept_version_ = session_.render_device().tree_version();
    sweep_ = std::make_unique<Sweep>(session_.renderer(), request.settings, request.picture, config_);
}

void Tuner::publish(const Sweep& sweep) {
    const auto index_of = [&](const Trial* trial) {
        return trial != nullptr ? std::optional(static_cast<size_t>(trial - sweep.trials().data())) : std::nullopt;
    };
    SweepResults results{.trials = sweep.trials(), .size = sweep.size()};
    for (const Trial& trial : results.trials) {
        if (find_named(results.kernels, &SweepResults::Ranking::kernel, trial.kernel) != nullptr) continue;
        results.kernels.push_back({trial.kernel, index_of(sweep.best(trial.kernel)),
                                   index_of(sweep.untuned(trial.kernel)), index_of(sweep.chosen(trial.kernel))});
    }
    status_.sweep = std::make_shared<SweepResults>(std::move(results));
}

}  // namespace gnomon
