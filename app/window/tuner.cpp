#include "app/window/tuner.h"
#include "engine/render/tuning/tuning_store.h"

#include <utility>

namespace gnomon {

Tuner::Tuner(Renderer& renderer, WindowState& state) : renderer_(renderer), state_(state) {
    StoredTuning stored = load_tuning(device());
    renderer_.device().set_tuning(std::move(stored.tuning));
    warn(stored.warning);
}

bool Tuner::step() {
    TuningState& tuning = state_.tuning;
    tuning.progress.reset();
    // The sweep times the tree that stays.
    const bool asks_for_sweep = tuning.request != TuningRequest::none && tuning.request != TuningRequest::cancel &&
                                tuning.request != TuningRequest::forget;
    if (asks_for_sweep && !sweep_ && renderer_.device().trees().expects_better()) {
        tuning.progress = 0;
        return false;
    }
    take(std::exchange(tuning.request, TuningRequest::none));
    // Held here for the step, so that a throw ends it.
    std::unique_ptr<Sweep> sweep = std::move(sweep_);
    if (!sweep) return false;
    if (renderer_.device().tree_version() != swept_version_) {
        tuning.results = {};
        state_.notices.add({Severity::warning, "The sweep was dropped", "The scene or the kernels changed under it."});
        return false;
    }
    const bool unfinished = sweep->step();
    publish(*sweep);
    if (unfinished) {
        tuning.progress = sweep->progress();
        sweep_ = std::move(sweep);
    } else if (stores_winners_) {
        state_.settings.launch = {};
        store(sweep->winners(renderer_.device().tuning()));
        state_.message = are_unsteady(sweep->trials()) ? "Stored, but times were unsteady: tune again on an idle device"
                                                       : "Tuned, and stored for this device";
    }
    return unfinished;
}

const Device& Tuner::device() const {
    return renderer_.device().compute().context.device();
}

void Tuner::take(TuningRequest request) {
    if (request == TuningRequest::none) return;
    sweep_.reset();
    if (request == TuningRequest::cancel) return;
    if (request == TuningRequest::forget) return store({});
    state_.tuning.results = {};
    state_.tuning.map_shown = true;
    stores_winners_ = request == TuningRequest::auto_tune;
    swept_version_ = renderer_.device().tree_version();
    sweep_ = std::make_unique<Sweep>(renderer_, state_.settings, state_.picture,
                                     SweepConfig{.extra_shapes = state_.tuning.extra_shapes});
}

void Tuner::publish(const Sweep& sweep) {
    const auto index_of = [&](const Trial* trial) {
        return trial != nullptr ? std::optional(static_cast<size_t>(trial - sweep.trials().data())) : std::nullopt;
    };
    SweepResults& results = state_.tuning.results;
    results = {.trials = sweep.trials(), .size = sweep.size()};
    for (const Trial& trial : results.trials) {
        if (find_named(results.kernels, &SweepResults::Ranking::kernel, trial.kernel) != nullptr) continue;
        results.kernels.push_back(
            {trial.kernel, index_of(sweep.best(trial.kernel)), index_of(sweep.untuned(trial.kernel))});
    }
}

void Tuner::store(const Tuning& tuning) {
    // It is used for this run even if it cannot be written.
    renderer_.device().set_tuning(tuning);
    warn(save_tuning(device(), tuning));
}

void Tuner::warn(const std::string& warning) {
    if (!warning.empty()) state_.notices.add({Severity::warning, "Stored tuning", warning});
}

}  // namespace gnomon
