#include "engine/render/tuning/baseline_race.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/render/tuning/trial.h"
#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

/// The parts of a choice that are not the other's, such as "16x4, local stack".
std::string parts_unlike(const KernelChoice& choice, const KernelChoice& other) {
    KernelChoice parts;
    if (choice.group != other.group) parts.group = choice.group;
    if (choice.stack != other.stack) parts.stack = choice.stack;
    if (choice.walk != other.walk) parts.walk = choice.walk;
    if (choice.macros != other.macros) parts.macros = choice.macros;
    return choice_text(parts);
}

/// What differs between a kernel's two launches. Empty if nothing does.
std::string change_of(const PassReport& pass, const KernelSetup& setup, const PassReport& before,
                      const KernelSetup& baseline) {
    std::vector<std::string> parts;
    if (const KernelChoice choice = choice_of(pass); choice != choice_of(before))
        parts.push_back(parts_unlike(choice, choice_of(before)) + " against " +
                        parts_unlike(choice_of(before), choice));
    const bool is_users = find_pass(pass.name) == nullptr;
    const bool is_edited = is_users ? setup.kernel.source != baseline.kernel.source || setup.sources != baseline.sources
                                    : setup.sources != baseline.sources &&
                                          setup.sources.expand(pass.file) != baseline.sources.expand(pass.file);
    if (is_edited) parts.emplace_back("another version");
    if (is_users && setup.kernel.values != baseline.kernel.values) parts.emplace_back("other sliders");
    return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace

KernelSetup setup_in_use(Renderer& renderer, const Settings& settings, Size picture) {
    KernelSetup setup{settings.launch, {}, renderer.device().compute().kernels.sources()};
    setup.launch.traversal = renderer.device().traversal_for(settings.launch);
    for (const PassReport& pass : FrameTimer(renderer, settings).passes(settings.launch, picture))
        setup.launch.kernels[pass.name] = choice_of(pass);
    if (shows_user_kernel(settings))
        setup.kernel = {.values = settings.kernel.values, .source = settings.kernel.source};
    return setup;
}

BaselineRace::BaselineRace(Renderer& renderer, const Settings& settings, KernelSetup baseline, KernelSetup challenger,
                           Config config)
    : config_(std::move(config)),
      timer_(renderer, settings),
      // The first band is sized for a slow kernel.
      race_(timer_, {config_.picture, config_.band_ms, 1e-3}),
      baseline_{std::move(baseline)},
      challenger_{std::move(challenger)},
      result_{.size = config_.picture} {
    // A baseline that was pinned without the user's kernel has no version of it.
    if (!baseline_.setup.kernel.source) baseline_.setup.kernel = challenger_.setup.kernel;
    entrants_ = {entrant_for(baseline_), entrant_for(challenger_)};
    find_changes();
    race_.start_comparing(entrants_[0], entrants_[1], config_.tolerance);
}

Entrant BaselineRace::entrant_for(Side& side) {
    Entrant entrant(side.setup.launch);
    if (side.setup.kernel.source) entrant.kernel = &side.setup.kernel;
    if (side.setup.sources != timer_.device().compute().kernels.sources())
        entrant.version = &side.version.emplace(side.setup.sources);
    return entrant;
}

void BaselineRace::find_changes() {
    const std::vector<PassReport> before = timer_.passes(entrants_[0], config_.picture);
    const std::vector<PassReport> after = timer_.passes(entrants_[1], config_.picture);
    for (const std::vector<PassReport>* passes : {&before, &after}) {
        if (const Refusal* refusal = refusal_among(*passes)) throw RefusedLaunch(refusal->reason);
    }
    const auto note = [&](const PassReport& pass, const std::string& change) {
        // That pass runs as soon as any kernel is edited, so it is no part of the edit.
        if (change.empty() || pass.name == pass::summarize_film.name()) return;
        result_.kernels.push_back(pass.name);
        result_.changes.push_back(pass.name + ": " + change);
    };
    for (const PassReport& pass : after) {
        const PassReport* earlier = pass_named(before, pass.name);
        note(pass, earlier != nullptr ? change_of(pass, challenger_.setup, *earlier, baseline_.setup) : "new");
    }
    for (const PassReport& pass : before) note(pass, pass_named(after, pass.name) != nullptr ? "" : "gone");
    if (!config_.kernel.empty()) {
        result_.kernels = {require_pass(after, config_.kernel).name};
    } else if (result_.kernels.empty()) {
        for (const PassReport& pass : after) result_.kernels.push_back(pass.name);
    }
}

bool BaselineRace::step() {
    constexpr double min_step_ms = 25;
    const Stopwatch watch;
    while (!is_over_ && watch.ms() < min_step_ms) {
        if (race_.step()) continue;
        is_over_ = !finish_round();
        race_.start_round(entrants_, result_.kernels.size() == 1 ? result_.kernels.front() : "");
    }
    if (result_.rounds > 0) spent_ms_ += watch.ms();
    return !is_over_;
}

bool BaselineRace::finish_round() {
    if (!result_.picture) {
        result_.picture = race_.difference();
        return true;
    }
    for (Side* side : {&baseline_, &challenger_}) {
        KernelTimes times = race_.times().at(side == &baseline_ ? 0 : 1);
        side->ms.push_back(0);
        for (const std::string& kernel : result_.kernels) side->ms.back() += times[kernel];
    }
    result_.rounds = baseline_.ms.size();
    result_.ms = median(challenger_.ms);
    result_.baseline_ms = median(baseline_.ms);
    result_.speedup = speedup_interval(challenger_.ms, baseline_.ms);
    constexpr size_t max_rounds = 2000;
    return !result_.speedup ||
           (!result_.speedup->is_settled() && spent_ms_ < config_.budget_ms && result_.rounds < max_rounds);
}

}  // namespace gnomon
