#include "app/viewport/tuner.h"

#include <fmt/ranges.h>

#include <utility>

#include "engine/render/tuning/tuning_store.h"

namespace gnomon {
namespace {

/// The finals draw a slow frame in bands of this length, so that a cancel or a new request is soon seen. It is several
/// times as long as a launch, so the kernels are launched much as for a whole frame.
constexpr double responsive_band_ms = 100;
/// The user goes on working during a race against the baseline.
constexpr double background_band_ms = 40;

bool starts_sweep(TuningRequest command) {
    return command == TuningRequest::sweep || command == TuningRequest::auto_tune;
}

}  // namespace

void Tuner::submit(TuningRequest command, SweepConfig config) {
    if (command == TuningRequest::cancel)
        std::erase_if(pending_, [](const auto& each) { return starts_sweep(each.first); });
    pending_.emplace_back(command, std::move(config));
}

bool Tuner::step(RenderSession& session, const ViewRequest& request) {
    status_.sweep_progress.reset();
    // Timing waits for the host's BVH, since times for one that is about to be replaced would be of no use.
    const bool waits_for_tree = session.render_device().trees().expects_better();
    while (!pending_.empty()) {
        if (waits_for_tree && starts_sweep(pending_.front().first)) {
            status_.sweep_progress = 0;
            return false;
        }
        auto [command, config] = std::move(pending_.front());
        pending_.pop_front();
        execute(command, std::move(config), session, request);
    }
    if (sweep_ && waits_for_tree && !swept_version_) status_.sweep_progress = sweep_->progress();
    if (waits_for_tree && !(sweep_ && swept_version_)) return false;
    if (finished_ && request.pointed_trial) measure_cell(*request.pointed_trial, session);
    if (has_crashed_) return true;
    return (sweep_ && step_sweep(session, request)) || (baseline_ && step_race(session, request));
}

void Tuner::leave_session() {
    interrupt_race();
    status_.baseline.is_racing = false;
    if (std::exchange(has_crashed_, false)) return;
    std::erase_if(pending_, [](const auto& each) { return starts_sweep(each.first); });
    if (sweep_ || status_.sweep_progress) drop_sweep("Its device is gone.");
    finished_.reset();
    status_.sweep = std::make_shared<SweepResults>();
}

void Tuner::execute(TuningRequest command, SweepConfig config, RenderSession& session, const ViewRequest& request) {
    switch (command) {
        case TuningRequest::cancel: return sweep_.reset();
        case TuningRequest::keep: return keep(config.kernel, session, request.settings.launch);
        case TuningRequest::pin: return pin(session, request);
        case TuningRequest::unpin:
            race_.reset();
            baseline_.reset();
            status_.baseline = {};
            return;
        case TuningRequest::race:
            raced_.reset();
            races_anyway_ = may_have_changed_ = true;
            return;
        case TuningRequest::forget:
            session.render_device().set_tuning({});
            if (const std::string warning = forget_tuning(session.device()); !warning.empty())
                events_.notices.push_back({Severity::warning, "Stored tuning", warning});
            return;
        case TuningRequest::sweep:
        case TuningRequest::auto_tune: break;
    }
    sweep_.reset();
    finished_.reset();
    status_.sweep = std::make_shared<SweepResults>();
    stores_winners_ = config.has_finals = command == TuningRequest::auto_tune;
    config.band_ms = responsive_band_ms;
    config.tolerance = request.tolerance;
    swept_version_ = session.render_device().tree_version();
    swept_source_ = request.settings.kernel.source;
    swept_kernel_ = config.kernel;
    sweep_ = std::make_unique<Sweep>(session.renderer(), request.settings, request.picture, std::move(config));
    // A race that is under way would go on from a band that is long past.
    interrupt_race();
}

bool Tuner::step_sweep(RenderSession& session, const ViewRequest& request) {
    const uint64_t version = session.render_device().tree_version();
    if (swept_version_.value_or(version) != version || request.settings.kernel.source != swept_source_) {
        drop_sweep("The scene or the kernels changed under it.");
        return false;
    }
    // The sweep is moved out for the step, so that an exception destroys it.
    std::unique_ptr<Sweep> sweep = std::move(sweep_);
    if (!std::exchange(swept_version_, version)) sweep->resume(session.renderer());
    bool goes_on = true;
    try {
        goes_on = sweep->step();
    } catch (const KernelFault&) {
        has_crashed_ = true;
        swept_version_.reset();
    }
    publish(*sweep);
    if (goes_on) {
        status_.sweep_progress = sweep->progress();
        sweep_ = std::move(sweep);
        return true;
    }
    finished_ = std::move(sweep);
    if (!finished_->failure().empty()) {
        events_.notices.push_back({Severity::error, "The sweep ended early", finished_->failure()});
    } else if (stores_winners_) {
        store(*finished_, session);
    }
    return false;
}

void Tuner::measure_cell(size_t trial, RenderSession& session) {
    const std::vector<Trial>& trials = finished_->trials();
    if (trial >= trials.size() || trials[trial].is_profiled || !trials[trial].usable()) return;
    try {
        finished_->measure_reasons(session.renderer(), trials[trial]);
    } catch (const KernelFault&) {
        has_crashed_ = true;
    }
    publish(*finished_);
}

void Tuner::drop_sweep(std::string why) {
    sweep_.reset();
    status_.sweep_progress.reset();
    status_.sweep = std::make_shared<SweepResults>();
    events_.notices.push_back({Severity::warning, "The sweep was dropped", std::move(why)});
}

void Tuner::publish(const Sweep& sweep) {
    const auto index_of = [&](const Trial* trial) {
        return trial != nullptr ? std::optional(static_cast<size_t>(trial - sweep.trials().data())) : std::nullopt;
    };
    SweepResults results{.trials = sweep.trials(), .size = sweep.size()};
    for (const std::string& kernel : sweep.kernels()) {
        results.kernels.push_back(
            {kernel, index_of(sweep.best(kernel)), index_of(sweep.untuned(kernel)),
             index_of(stores_winners_ && sweep.progress() == 1 ? sweep.chosen(kernel) : nullptr)});
    }
    status_.sweep = std::make_shared<SweepResults>(std::move(results));
}

void Tuner::store(const Sweep& sweep, RenderSession& session) {
    const Trial* chosen = sweep.chosen(swept_kernel_);
    events_.tuned = {swept_kernel_, chosen != nullptr ? chosen->choice : KernelChoice()};
    const Tuning tuning = sweep.winners(session.render_device().tuning());
    const bool is_new = tuning != session.render_device().tuning();
    session.store_tuning(tuning);
    std::string message = is_new ? "Tuned, and stored for this device" : "Tuned: no setting beat those in use";
    if (const std::optional<double> speedup = sweep.frame_speedup())
        message += fmt::format(". The kernels are {:.2f} times as fast at this size", *speedup);
    if (are_unsteady(sweep.trials())) message += ". Times were unsteady, so try again on an idle device";
    events_.message = message;
}

void Tuner::keep(const std::string& kernel, RenderSession& session, const LaunchSettings& launch) {
    Tuning tuning = session.render_device().tuning();
    std::vector<std::string> kept;
    for (const PassReport& pass : status_.running) {
        if (kernel.empty() ? !is_set_by_hand(pass.name, launch) : pass.name != kernel) continue;
        tuning.kernels[pass.stored_name] = choice_of(pass);
        kept.push_back(fmt::format("{} at {}", pass.name, choice_text(choice_of(pass))));
    }
    if (kept.empty()) return;
    session.store_tuning(tuning);
    events_.message = fmt::format("Kept for this device: {}", fmt::join(kept, "; "));
}

void Tuner::pin(RenderSession& session, const ViewRequest& request) {
    race_.reset();
    baseline_ = setup_in_use(session.renderer(), request.settings, request.picture);
    raced_ = {*baseline_, request.tolerance};
    status_.baseline = {.launch = baseline_->launch};
}

void Tuner::interrupt_race() {
    if (race_) raced_.reset();
    race_.reset();
    may_have_changed_ = true;
}

bool Tuner::step_race(RenderSession& session, const ViewRequest& request) {
    const uint64_t version = session.render_device().version();
    if (version != seen_version_) interrupt_race();
    if (version != seen_version_ || request != seen_request_) {
        seen_version_ = version;
        seen_request_ = request;
        return may_have_changed_ = true;
    }
    BaselineStatus& status = status_.baseline;
    try {
        if (std::exchange(may_have_changed_, false)) start_race_if_due(session, request);
        if (!race_) return status.is_racing = false;
        status.is_racing = race_->step();
        status.result = race_->result();
        if (status.is_racing) return true;
        events_.message =
            fmt::format("Against the baseline: {}. {}", status.result->verdict(), status.result->picture->sentence());
    } catch (const Error& error) {
        race_.reset();
        status = {.launch = status.launch, .failure = error.what()};
        has_crashed_ = dynamic_cast<const KernelFault*>(&error) != nullptr;
        if (!has_crashed_ && dynamic_cast<const DeviceError*>(&error) != nullptr) throw;
    }
    race_.reset();
    return has_crashed_;
}

void Tuner::start_race_if_due(RenderSession& session, const ViewRequest& request) {
    std::pair challenger(setup_in_use(session.renderer(), request.settings, request.picture), request.tolerance);
    if (raced_ == challenger) return;
    raced_ = challenger;
    race_.reset();
    status_.baseline = {.launch = baseline_->launch};
    const bool races_anyway = std::exchange(races_anyway_, false);
    if (refusal_among(status_.passes) != nullptr) fail("A setting that is refused cannot be raced.");
    race_ =
        std::make_unique<BaselineRace>(session.renderer(), request.settings, *baseline_, std::move(challenger.first),
                                       BaselineRace::Config{request.picture, background_band_ms, request.tolerance});
    if (race_->result().changes.empty() && !races_anyway) race_.reset();
}

}  // namespace gnomon
