#include "engine/render/tuning/sweep.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

constexpr size_t max_challengers = 5;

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

}  // namespace

Sweep::Sweep(Renderer& renderer, const Settings& settings, Size picture, SweepConfig config)
    : timer_(renderer, settings),
      full_size_(picture),
      config_(std::move(config)),
      primitives_(primitive_count(renderer.device().scene())) {
    for (const PassReport& pass : timer_.passes({.traversal = Traversal::bvh}, picture)) {
        tuned_.kernels[pass.name] = choice_of(pass);
        if (pass.group.area() < SUBGROUP_LANES || !std::has_single_bit(pass.group.area()))
            config_.extra_shapes.push_back(pass.group);
    }
    untuned_ = {.ignores_tuning = true, .traversal = Traversal::bvh};
    for (const PassReport& pass : timer_.passes(untuned_, picture)) {
        untuned_.kernels[pass.name] = choice_of(pass);
        kernels_.push_back(pass.name);
    }
    choose_size();
    reference_hash_ = timer_.picture_hash(untuned_, size_);

    const std::vector<Run> runs = list_trials();
    for (const Run& run : runs) tasks_.emplace_back([this, run] { check(run); });
    for (uint32_t repeat = 0; repeat < config_.repeats; ++repeat) {
        for (const Run& run : runs) tasks_.emplace_back([this, run] { time(run); });
    }
    tasks_.emplace_back([this] { start_finals(); });
}

void Sweep::choose_size() {
    const auto full_pixels = static_cast<double>(full_size_.area());
    const double max_pixels = std::min(full_pixels, static_cast<double>(timer_.max_pixels()));
    for (double pixels = std::min(max_pixels, 128.0 * 72);;) {
        const double scale = std::sqrt(pixels / full_pixels);
        const auto side = [&](uint32_t full) { return std::max(static_cast<uint32_t>(full * scale), 1U); };
        size_ = {side(full_size_.width), side(full_size_.height)};
        ms_per_pixel_ = total_of(timer_.time(untuned_, size_)) / pixels;
        const double affordable = std::min(max_pixels, config_.frame_budget_ms / ms_per_pixel_);
        if (affordable < 1.5 * pixels && (affordable < max_pixels || pixels == max_pixels)) return;
        pixels = std::min(affordable, 16 * pixels);
    }
}

std::vector<Sweep::Run> Sweep::list_trials() {
    const std::vector<PassReport> passes = timer_.passes(untuned_, size_);
    // One frame times every kernel, so each run tries one shape, and one setting with that shape, on all of them.
    std::vector<size_t> run_of_trial;
    size_t run_count = 0;
    for (const Size& shape : shapes_for(timer_.device().compute().context.device(), config_.extra_shapes)) {
        const size_t first_run = run_count;
        for (const PassReport& pass : passes) {
            size_t run = first_run;
            for (Trial& trial : trials_for(pass, shape)) {
                trials_.push_back(std::move(trial));
                run_of_trial.push_back(run++);
            }
            run_count = std::max(run_count, run);
        }
    }
    std::vector<Run> runs(run_count);
    for (size_t i = 0; i < trials_.size(); ++i) runs[run_of_trial[i]].push_back(&trials_[i]);
    return runs;
}

bool Sweep::step() {
    constexpr double min_step_ms = 25;
    for (const Stopwatch watch; watch.ms() < min_step_ms;) {
        if (finals_) {
            if (!finals_->step()) return false;
            continue;
        }
        tasks_.front()();
        tasks_.pop_front();
        ++tasks_done_;
    }
    return true;
}

double Sweep::progress() const {
    // Work is counted in frames of `size_`. About half the challengers drop out of the finals early.
    const double final_frames = (max_challengers / 2.0 + 1) * final_rounds(config_) *
                                static_cast<double>(full_size_.area()) / static_cast<double>(size_.area());
    const auto done = static_cast<double>(tasks_done_);
    return (done + (finals_ ? finals_->progress() * final_frames : 0)) /
           (done + static_cast<double>(tasks_.size()) + final_frames);
}

LaunchSettings Sweep::launch_for(const Run& run) const {
    LaunchSettings launch = untuned_;
    for (const Trial* trial : run) {
        if (trial->can_run()) launch.kernels[trial->kernel] = trial->choice;
    }
    return launch;
}

std::string Sweep::refusal_of(Trial& trial) {
    try {
        for (const PassReport& pass : timer_.passes(launch_for({&trial}), size_)) {
            if (pass.name != trial.kernel) continue;
            if (pass.plan.refusal) return pass.plan.refusal->reason;
            if (pass.method != trial.choice.walk)
                return fmt::format("{} cannot take the {} walk in {}x{} work-groups.", pass.name,
                                   name_of(trial.choice.walk.value()), pass.group.width, pass.group.height);
        }
    } catch (const BuildError& error) {
        return error.what();
    }
    return "";
}

void Sweep::check(const Run& run) {
    const auto differs = [&](const Run& trials) {
        return timer_.picture_hash(launch_for(trials), size_) != reference_hash_;
    };
    for (Trial* trial : run) trial->refusal = refusal_of(*trial);
    if (launch_for(run) == untuned_ || !differs(run)) return;
    for (Trial* trial : run) trial->differs = trial->refusal.empty() && differs({trial});
}

void Sweep::time(const Run& run) {
    if (std::none_of(run.begin(), run.end(), std::mem_fn(&Trial::can_run))) return;
    const KernelTimes times = timer_.time(launch_for(run), size_);
    for (Trial* trial : run) {
        if (trial->can_run() && times.contains(trial->kernel)) trial->ms.push_back(times.at(trial->kernel));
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
    RenderDevice& device = timer_.device();
    if (primitives_ > max_primitives || primitives_ == 0 || device.device_scene().levels().is_two_level()) return {};
    LaunchSettings exhaustive = untuned_;
    exhaustive.traversal = Traversal::exhaustive;
    // A user's kernel always traverses the BVH.
    if (timer_.passes(exhaustive, size_).front().name == kernels_.front()) return {};
    if (timer_.picture_hash(exhaustive, size_) != reference_hash_) return {};
    return device.traversal_for({});
}

void Sweep::start_finals() {
    std::vector<Contest> contests;
    Run incumbents;
    for (const std::string& kernel : kernels_) {
        Contest contest = contest_for(kernel);
        if (contest.incumbent == nullptr) continue;
        incumbents.push_back(contest.incumbent);
        contests.push_back(std::move(contest));
    }
    finals_.emplace(timer_, std::move(contests),
                    Finals::Config{.race = {full_size_, config_.band_ms, ms_per_pixel_},
                                   .rounds = final_rounds(config_),
                                   .incumbents = launch_for(incumbents),
                                   .traversal = contested_traversal()});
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
    return stored != nullptr && stored->can_run() ? stored : untuned(kernel);
}

const Trial* Sweep::chosen(std::string_view kernel) const {
    const Trial* winner = finals_ ? finals_->winner(kernel) : nullptr;
    return winner != nullptr ? winner : in_use(kernel);
}

Tuning Sweep::winners(Tuning earlier) const {
    for (const std::string& kernel : kernels_) {
        const Trial* winner = chosen(kernel);
        if (winner == trial_of(kernel, tuned_)) continue;
        if (winner == untuned(kernel)) {
            earlier.kernels.erase(kernel);
        } else {
            earlier.kernels[kernel] = winner->choice;
        }
    }
    if (const std::optional<Traversal> better = finals_ ? finals_->better_traversal() : std::nullopt) {
        uint32_t& limit = earlier.exhaustive_up_to;
        limit = better == Traversal::exhaustive ? std::max(limit, primitives_) : std::min(limit, primitives_ - 1);
    }
    return earlier;
}

}  // namespace gnomon
