#include "engine/render/tuning/sweep.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/render/profile/profiler.h"
#include "engine/render/tuning/trial_order.h"
#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

constexpr size_t max_challengers = 5;
constexpr double sweep_step_ms = 25;

uint32_t final_rounds(const SweepConfig& config) {
    // With fewer, the sign test would leave a faster setting hardly a round to lose to noise.
    constexpr uint32_t min_rounds = 15;
    return std::max(3 * config.repeats, min_rounds);
}

std::vector<Size> shapes_for(const Device& device, const std::vector<Size>& extra) {
    // The shapes go one step past a GPU's limit, so that the heat map shows where it lies. CPUs allow far larger
    // groups, which gain nothing.
    constexpr uint32_t max_side = 1024;
    const size_t max_items = 2 * std::min<size_t>(device.max_group_items, max_side);
    std::vector<Size> shapes;
    for (uint32_t height = 1; height <= max_side; height *= 2) {
        for (uint32_t width = 1; width <= max_side; width *= 2) {
            const Size shape{width, height};
            if (shape.area() >= 32 && shape.area() <= max_items) shapes.push_back(shape);
        }
    }
    for (const Size& shape : extra) {
        if (std::find(shapes.begin(), shapes.end(), shape) == shapes.end()) shapes.push_back(shape);
    }
    return shapes;
}

/// A side of a smaller picture that is padded as the full one is, by work-groups up to 64 a side. A user's kernel may
/// work in one padding and fail in another.
uint32_t with_same_padding(uint32_t side, uint32_t full) {
    constexpr uint32_t period = 64;
    return std::min(std::max(side / period, 1U) * period + full % period, full);
}

}  // namespace

Sweep::Sweep(Renderer& renderer, const Settings& settings, Size picture, SweepConfig config)
    : settings_(settings),
      timer_(std::in_place, renderer, settings),
      full_size_(picture),
      size_(picture),
      config_(std::move(config)),
      untuned_{.ignores_tuning = true, .traversal = Traversal::bvh},
      primitives_(primitive_count(renderer.device().scene())) {
    if (!shows_user_kernel(settings)) config_.tolerance = 0;
    const std::vector<PassReport> passes = timer_->passes(untuned_, picture);
    if (!config_.kernel.empty()) require_pass(passes, config_.kernel);
    for (const PassReport& pass : passes) untuned_.kernels[pass.name] = choice_of(pass);
    for (const PassReport& pass : timer_->passes(LaunchSettings{.traversal = Traversal::bvh}, picture))
        tuned_.kernels[pass.name] = choice_of(pass);

    LaunchSettings asked = settings.launch;
    asked.traversal = Traversal::bvh;
    for (const PassReport& pass : timer_->passes(asked, picture))
        asked.kernels[pass.name] = pass.plan.refusal ? untuned_.kernels[pass.name] : choice_of(pass);
    base_ = untuned_;
    if (shows_user_kernel(settings)) base_.kernels[passes.front().name] = asked.kernels[passes.front().name];
    list_trials(passes, asked);
}

void Sweep::list_trials(const std::vector<PassReport>& passes, const LaunchSettings& asked) {
    for (const PassReport& pass : passes) {
        if (!config_.kernel.empty() && pass.name != config_.kernel) continue;
        kernels_.push_back(pass.name);
        queues_[pass.name].stored_name = pass.stored_name;
        std::vector<Size> extra = config_.extra_shapes;
        for (const LaunchSettings& launch : {untuned_, tuned_, asked})
            extra.push_back(launch.kernels.at(pass.name).group.value_or(pass.group));
        for (const Size& shape : shapes_for(timer_->device().compute().context.device(), extra)) {
            for (Trial& trial : trials_for(pass, shape)) trials_.push_back(std::move(trial));
        }
    }
    for (Trial& trial : trials_) queues_[trial.kernel].trials.push_back(&trial);
    for (auto& [kernel, queue] : queues_) {
        const KernelChoice& good = base_.kernels[kernel];
        std::stable_sort(queue.trials.begin(), queue.trials.end(), [&](const Trial* a, const Trial* b) {
            return distance_between(a->choice, good) < distance_between(b->choice, good);
        });
        // Each label is another program, which can compile while the first ones are timed.
        constexpr size_t max_started = 16;
        std::set<std::string> labels;
        for (Trial* trial : queue.trials) {
            if (labels.size() < max_started && labels.insert(trial->label).second)
                timer_->start_compiling(launch_for({trial}));
        }
    }
}

bool Sweep::step() {
    try {
        for (const Stopwatch watch; stage_ != Stage::over && watch.ms() < sweep_step_ms;) advance();
        if (stage_ == Stage::over) timer_.reset();
        return stage_ != Stage::over;
    } catch (const std::exception& error) {
        if (const auto* fault = dynamic_cast<const KernelFault*>(&error)) blame(*fault);
        finals_.reset();
        timer_.reset();
        throw;
    }
}

void Sweep::resume(Renderer& renderer) {
    timer_.emplace(renderer, settings_);
    has_reference_ = false;
}

void Sweep::advance() {
    // On a fast device several runs are checked before they are timed together.
    constexpr size_t checks_in_a_batch = 8;
    const auto is_worth_a_wait = [&] {
        return untimed_.size() >= checks_in_a_batch || untimed_.front()->cost_ms * checks_in_a_batch > sweep_step_ms;
    };
    if (!has_reference_) return draw_reference();
    if (!untimed_.empty() && (stage_ != Stage::checks || is_worth_a_wait())) return time_some();
    if (stage_ == Stage::checks) {
        if (!check_next()) stage_ = Stage::repeats;
    } else if (stage_ == Stage::repeats) {
        start_repeat();
    } else if (!finals_) {
        start_finals();
    } else if (!finals_->step()) {
        stage_ = Stage::over;
    }
}

double Sweep::progress() const {
    if (stage_ == Stage::over) return 1;
    size_t passed = 0;
    for (const auto& [kernel, queue] : queues_) passed += queue.next;
    const double checks = static_cast<double>(passed) / static_cast<double>(trials_.size());
    // A check takes about as long as all the repeats of its run, since it may have to compile the kernel for its shape.
    const double repeats = stage_ == Stage::checks ? 0 : static_cast<double>(repeat_) / config_.repeats;
    const double sweep = 0.6 * checks + 0.4 * repeats;
    if (!config_.has_finals) return sweep;
    return 0.7 * sweep + 0.3 * (finals_ ? finals_->progress() : 0);
}

LaunchSettings Sweep::launch_for(const std::vector<Trial*>& trials) const {
    LaunchSettings launch = base_;
    for (const Trial* trial : trials) {
        if (trial->can_run()) launch.kernels[trial->kernel] = trial->choice;
    }
    return launch;
}

bool Sweep::can_run(Trial& trial) {
    if (trial.can_run() && planned_maps_.emplace(trial.kernel, trial.label).second) {
        for (Trial* other : queues_.at(trial.kernel).trials) {
            if (other->label == trial.label && (other->can_run() || other->is_presumed)) plan(*other);
        }
    }
    return trial.can_run();
}

void Sweep::plan(Trial& trial) {
    LaunchSettings launch = base_;
    launch.kernels[trial.kernel] = trial.choice;
    try {
        const std::vector<PassReport> passes = timer_->passes(launch, size_);
        const PassReport& pass = require_pass(passes, trial.kernel);
        if (pass.method != trial.choice.walk) {
            trial.refusal = why_not_wanted_walk(pass);
        } else if (pass.plan.refusal) {
            trial.refusal = pass.plan.refusal->reason;
        } else {
            trial.reasons = reasons_for(pass, timer_->device().compute().context.device());
        }
    } catch (const BuildError& error) {
        trial.refusal = error.what();
    }
    if (!trial.refusal.empty()) trial.fault.clear();
}

void Sweep::choose_size() {
    const auto full_pixels = static_cast<double>(full_size_.area());
    const double max_pixels = std::min(full_pixels, static_cast<double>(timer_->max_pixels()));
    for (double pixels = std::min(max_pixels, 128.0 * 72);;) {
        const double scale = std::sqrt(pixels / full_pixels);
        const auto side = [&](uint32_t full) {
            const uint32_t scaled = std::max(static_cast<uint32_t>(full * scale), 1U);
            return shows_user_kernel(settings_) ? with_same_padding(scaled, full) : scaled;
        };
        size_ = {side(full_size_.width), side(full_size_.height)};
        const double ms = total_of(timer_->time(base_, size_));
        ms_per_pixel_ = std::max(ms, 1e-9) / static_cast<double>(size_.area());
        const double affordable = std::min(max_pixels, config_.frame_budget_ms / ms_per_pixel_);
        if (affordable < 1.5 * pixels && (affordable < max_pixels || pixels == max_pixels)) return;
        pixels = std::min(affordable, 16 * pixels);
    }
}

void Sweep::draw_reference() {
    if (!mend_base()) return;
    if (ms_per_pixel_ == 0) choose_size();
    timer_->draw_reference(base_, size_, all_rows());
    const PictureDifference difference = timer_->check_reference();
    has_reference_ = difference.passes();
    if (has_reference_) return;
    const Trial* suspect = trial_of(kernels_.front(), base_);
    if (suspect == nullptr) return give_up(difference.sentence());
    trials_[static_cast<size_t>(suspect - trials_.data())].difference = difference;
}

bool Sweep::mend_base() {
    for (auto& [kernel, queue] : queues_) {
        const Trial* failed = trial_of(kernel, base_);
        if (failed == nullptr || failed->can_run()) continue;
        const auto next =
            std::find_if(queue.trials.begin(), queue.trials.end(), [&](Trial* trial) { return can_run(*trial); });
        // A kernel that fails in so many shapes is broken, and each try may take the whole time limit.
        constexpr int max_replacements = 5;
        if (next == queue.trials.end() || ++replaced_bases_ > max_replacements) {
            give_up(fmt::format("{} draws no sound picture in any work-group that was tried. {}", kernel,
                                queue.trials.front()->why_unusable()));
            return false;
        }
        base_.kernels[kernel] = (*next)->choice;
    }
    return true;
}

void Sweep::give_up(std::string why) {
    failure_ = std::move(why);
    stage_ = Stage::over;
}

bool Sweep::check_next() {
    // One frame times every kernel, so a run takes the next trial of each.
    Run run;
    for (const std::string& kernel : kernels_) {
        Queue& queue = queues_.at(kernel);
        while (queue.next < queue.trials.size() && !can_run(*queue.trials[queue.next])) ++queue.next;
        if (queue.next < queue.trials.size()) run.trials.push_back(queue.trials[queue.next]);
    }
    if (run.trials.empty()) return false;
    KernelTimes times = timer_->draw_to_compare(launch_for(run.trials), size_, all_rows());
    run.cost_ms = total_of(times);
    run.warm_up_ms = times[run.trials.front()->kernel];
    const PictureDifference together = timer_->compare(config_.tolerance);
    for (Trial* trial : run.trials) {
        if (run.trials.size() == 1) {
            trial->difference = together;
        } else if (!together.passes()) {
            timer_->draw_to_compare(launch_for({trial}), size_, all_rows());
            trial->difference = timer_->compare(config_.tolerance);
        }
    }
    for (const Trial* trial : run.trials) ++queues_.at(trial->kernel).next;
    untimed_.push_back(&runs_.emplace_back(std::move(run)));
    return true;
}

void Sweep::time_some() {
    std::erase_if(untimed_, [](const Run* run) {
        return std::none_of(run->trials.begin(), run->trials.end(), std::mem_fn(&Trial::can_run));
    });
    constexpr size_t max_batch = 64;
    std::vector<Entrant> batch;
    double cost_ms = 0;
    for (const Run* run : untimed_) {
        cost_ms += run->cost_ms;
        if (!batch.empty() && (cost_ms > sweep_step_ms || batch.size() == max_batch || !batches_runs_)) break;
        batch.emplace_back(launch_for(run->trials));
    }
    if (batch.empty()) return;
    is_in_batch_ = batch.size() > 1;
    for (const KernelTimes& times : timer_->time_each(batch, size_, all_rows(), config_.kernel)) {
        Run& run = *untimed_.front();
        untimed_.pop_front();
        run.cost_ms = total_of(times);
        for (Trial* trial : run.trials) {
            if (trial->can_run() && times.contains(trial->kernel)) trial->ms.push_back(times.at(trial->kernel));
        }
    }
    is_in_batch_ = false;
}

bool Sweep::is_hopeless(const Run& run, double best_ms) const {
    const Trial* trial = run.trials.front();
    if (trial == untuned(trial->kernel) || trial == in_use(trial->kernel)) return false;
    // Noise only ever adds time, so a setting is judged by its fastest run.
    double fastest_ms = run.warm_up_ms;
    for (const double ms : trial->ms) fastest_ms = std::min(fastest_ms, ms);
    return fastest_ms > (repeat_ == 1 ? 1.5 : 1.2) * best_ms;
}

void Sweep::start_repeat() {
    if (repeat_ >= config_.repeats) {
        stage_ = config_.has_finals ? Stage::finals : Stage::over;
        return;
    }
    const Trial* leader = best(config_.kernel);
    for (Run& run : runs_) {
        if (leader == nullptr || !is_hopeless(run, leader->median_ms())) untimed_.push_back(&run);
    }
    ++repeat_;
}

void Sweep::blame(const KernelFault& fault) {
    if (std::exchange(is_in_batch_, false)) {
        batches_runs_ = false;
        return;
    }
    // A stray write by the user's kernel may bring down one of ours that follows it.
    const Finding& finding = fault.finding();
    const bool is_named = queues_.contains(finding.kernel) && !shows_user_kernel(settings_);
    const std::string& kernel = is_named ? finding.kernel : kernels_.front();
    const Trial* failed = trial_of(kernel, timer_->last_settings().launch);
    if (failed == nullptr || !failed->can_run()) return give_up(fault.what());
    const Size shape = failed->shape();
    for (Trial* trial : queues_.at(kernel).trials) {
        if (trial == failed) {
            trial->fault = finding.explanation;
        } else if (trial->can_run() && trial->ms.empty() &&
                   must_fail_too(*trial, *failed, finding, finals_ ? full_size_ : size_)) {
            trial->fault = fmt::format("Not tried, as it must fail as {}x{} did. {}", shape.width, shape.height,
                                       finding.explanation);
            trial->is_presumed = true;
        }
    }
}

Contest Sweep::contest_for(const std::string& kernel) {
    Contest contest;
    const Trial* incumbent = in_use(kernel);
    std::vector<Trial*> ranking;
    for (Trial& trial : trials_) {
        if (&trial == incumbent) contest.incumbent = &trial;
        if (&trial != incumbent && trial.kernel == kernel && trial.usable()) ranking.push_back(&trial);
    }
    std::stable_sort(ranking.begin(), ranking.end(),
                     [](const Trial* a, const Trial* b) { return a->median_ms() < b->median_ms(); });
    const auto admit_fastest = [&](const auto& qualifies) {
        const auto found = std::find_if(ranking.begin(), ranking.end(), qualifies);
        if (found == ranking.end()) return;
        contest.challengers.push_back(*found);
        ranking.erase(found);
    };
    // A small picture misleads, most of all about beams, which need dense rays. So however they ranked, the default
    // gets a place, which lets it oust a bad stored setting, and so does the best other shape for the default's
    // traversal.
    if (const Trial* standard = untuned(kernel)) {
        admit_fastest([&](const Trial* trial) { return trial == standard; });
        admit_fastest([&](const Trial* trial) { return trial->label == standard->label; });
    }
    ranking.resize(std::min(ranking.size(), max_challengers - contest.challengers.size()));
    contest.challengers.insert(contest.challengers.end(), ranking.begin(), ranking.end());
    return contest;
}

std::optional<Traversal> Sweep::contested_traversal() {
    constexpr uint32_t max_primitives = 64;
    RenderDevice& device = timer_->device();
    // A user's kernel always traverses the BVH.
    if (!config_.kernel.empty() || shows_user_kernel(settings_)) return {};
    if (primitives_ > max_primitives || primitives_ == 0 || device.device_scene().levels().is_two_level()) return {};
    LaunchSettings exhaustive = base_;
    exhaustive.traversal = Traversal::exhaustive;
    timer_->draw_to_compare(exhaustive, size_, all_rows());
    if (!timer_->compare(0).passes()) return {};
    return device.traversal_for({});
}

void Sweep::start_finals() {
    std::vector<Contest> contests;
    std::vector<Trial*> incumbents;
    for (Trial& trial : trials_) trial.final_ms.clear();
    for (const std::string& kernel : kernels_) {
        Contest contest = contest_for(kernel);
        if (contest.incumbent == nullptr) continue;
        incumbents.push_back(contest.incumbent);
        contests.push_back(std::move(contest));
    }
    finals_.emplace(*timer_, std::move(contests),
                    Finals::Config{.race = {full_size_, config_.band_ms, ms_per_pixel_},
                                   .rounds = final_rounds(config_),
                                   .incumbents = launch_for(incumbents),
                                   .traversal = contested_traversal(),
                                   .only = config_.kernel});
}

const Trial* Sweep::best(std::string_view kernel) const {
    const Trial* best = nullptr;
    for (const Trial& trial : trials_) {
        if (trial.kernel == kernel && trial.usable() && (best == nullptr || trial.median_ms() < best->median_ms()))
            best = &trial;
    }
    return best;
}

const Trial* Sweep::trial_of(std::string_view kernel, const LaunchSettings& launch) const {
    const auto choice = launch.kernels.find(kernel);
    if (choice == launch.kernels.end()) return nullptr;
    const auto found = std::find_if(trials_.begin(), trials_.end(), [&](const Trial& trial) {
        return trial.kernel == kernel && trial.choice == choice->second;
    });
    return found == trials_.end() ? nullptr : &*found;
}

const Trial* Sweep::untuned(std::string_view kernel) const {
    return trial_of(kernel, untuned_);
}

const Trial* Sweep::in_use(std::string_view kernel) const {
    const Trial* stored = trial_of(kernel, tuned_);
    return stored != nullptr && stored->can_run() ? stored : trial_of(kernel, base_);
}

const Trial* Sweep::chosen(std::string_view kernel) const {
    const Trial* winner = finals_ ? finals_->winner(kernel) : nullptr;
    return winner != nullptr ? winner : in_use(kernel);
}

void Sweep::measure_reasons(Renderer& renderer, const Trial& trial) {
    Trial& own = trials_.at(static_cast<size_t>(&trial - trials_.data()));
    if (!own.usable() || std::exchange(own.is_profiled, true)) return;
    FrameTimer timer(renderer, settings_);
    const LaunchSettings launch = launch_for({&own});
    const std::vector<PassReport> passes = timer.passes(launch, size_);
    const PassReport& pass = require_pass(passes, own.kernel);
    const LaunchProfile profile = profile_pass(renderer.device(), pass, size_, [&] { timer.time(launch, size_); });
    own.reasons = reasons_for(pass, renderer.device().compute().context.device(), &profile);
}

Tuning Sweep::winners(Tuning earlier) const {
    for (const std::string& kernel : kernels_) {
        const Trial* winner = chosen(kernel);
        if (winner == nullptr || !winner->usable() || winner == trial_of(kernel, tuned_)) continue;
        const std::string& name = queues_.at(kernel).stored_name;
        if (winner == untuned(kernel)) {
            earlier.kernels.erase(name);
        } else {
            earlier.kernels[name] = winner->choice;
        }
    }
    if (const std::optional<Traversal> better = finals_ ? finals_->better_traversal() : std::nullopt) {
        uint32_t& limit = earlier.exhaustive_up_to;
        limit = better == Traversal::exhaustive ? std::max(limit, primitives_) : std::min(limit, primitives_ - 1);
    }
    return earlier;
}

}  // namespace gnomon
