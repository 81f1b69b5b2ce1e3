#include "engine/render/device/traversal_chooser.h"

#include <algorithm>
#include <cmath>

namespace gnomon {
namespace {

/// Work that is over sooner than this cannot repay loading the rivals' kernels.
constexpr double min_ms_before_round = 250;
/// A smaller launch mostly measures its own start and end.
constexpr uint64_t min_duel_rays = 1U << 16U;
/// Each millisecond that a rival takes puts the next round off by this many.
constexpr double rest_per_rival_ms = 100;
/// A rival must win by more than the noise of one launch.
constexpr double winning_ratio = 0.98;

}  // namespace

TraversalContest& TraversalChooser::contest_for(const Workload& workload, std::vector<TraversalMethod> candidates) {
    const TraversalMethod first = candidates.front();
    return contests_.try_emplace(workload, TraversalContest{workload, std::move(candidates), first}).first->second;
}

void TraversalChooser::restart() {
    for (auto& [workload, contest] : contests_) contest = {workload, contest.candidates, contest.candidates.front()};
}

std::optional<TraversalMethod> TraversalChooser::next_rival(TraversalContest& contest, uint64_t rays,
                                                            double now_ms) const {
    contest.max_rays = std::max(contest.max_rays, rays);
    const double due_ms = contest.next_round_ms.value_or(now_ms + min_ms_before_round);
    contest.next_round_ms = due_ms;
    // A path's late bounces, or a picture's last rows, are no sample of the whole.
    if (2 * rays < contest.max_rays || (rays < min_duel_rays && !is_in_hurry_)) return std::nullopt;
    const bool is_due = is_in_hurry_ ? contest.hurry != hurries_ : contest.waiting.empty() && now_ms >= due_ms;
    if (is_due) {
        // Everyone has two tries, since a kernel's first launch may be slow.
        contest.waiting.assign(contest.candidates.rbegin(), contest.candidates.rend());
        contest.waiting.insert(contest.waiting.end(), contest.candidates.rbegin(), contest.candidates.rend());
        contest.next_round_ms = now_ms + min_ms_before_round;
        contest.hurry = hurries_;
    }
    while (!contest.waiting.empty() && contest.waiting.back() == contest.best) contest.waiting.pop_back();
    return contest.waiting.empty() ? std::nullopt : std::optional(contest.waiting.back());
}

void TraversalChooser::record(TraversalContest& contest, double rival_ms, double best_ms) {
    const TraversalMethod rival = contest.waiting.back();
    contest.waiting.pop_back();
    ++duels_;
    if (std::isinf(rival_ms)) {
        std::erase(contest.waiting, rival);
        return;
    }
    if (rival_ms < winning_ratio * best_ms) contest.best = rival;
    contest.next_round_ms = contest.next_round_ms.value_or(0) + rest_per_rival_ms * rival_ms;
}

void TraversalChooser::set_hurry(bool is_on) {
    is_in_hurry_ = is_on;
    if (is_on) ++hurries_;
}

}  // namespace gnomon
