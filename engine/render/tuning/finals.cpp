#include "engine/render/tuning/finals.h"

#include <algorithm>

#include "engine/render/tuning/statistics.h"

namespace gnomon {
namespace {

const Trial* fastest_winner(const Contest& contest) {
    const Trial* winner = nullptr;
    double best_speedup = 0;
    for (const Trial* challenger : contest.challengers) {
        if (!wins_beyond_noise(challenger->final_ms, contest.incumbent->final_ms, worthwhile_gain)) continue;
        const double speedup = speedup_over(challenger->final_ms, contest.incumbent->final_ms);
        if (speedup <= best_speedup) continue;
        winner = challenger;
        best_speedup = speedup;
    }
    return winner;
}

}  // namespace

Finals::Finals(FrameTimer& timer, std::vector<Contest> contests, Config config)
    : race_(timer, config.race), contests_(std::move(contests)), config_(std::move(config)) {
    start_round();
}

bool Finals::step() {
    if (stage_ != Stage::over && !race_.step()) {
        if (round_++ > 0) record_round();
        start_round();
    }
    return stage_ != Stage::over;
}

double Finals::progress() const {
    // The first stage has several entrants in each round, and takes most of the time.
    constexpr std::array starts{0.0, 0.7, 0.9, 1.0};
    if (stage_ == Stage::over) return 1;
    const auto stage = static_cast<size_t>(stage_);
    return std::lerp(starts.at(stage), starts.at(stage + 1), round_ / (config_.rounds + 1.0));
}

const Trial* Finals::winner(std::string_view kernel) const {
    for (const Contest& contest : contests_) {
        if (frame_speedup_ && contest.incumbent->kernel == kernel) return contest.winner;
    }
    return nullptr;
}

LaunchSettings Finals::with_winners() const {
    LaunchSettings launch = config_.incumbents;
    for (const Contest& contest : contests_) {
        if (contest.winner != nullptr) launch.kernels[contest.winner->kernel] = contest.winner->choice;
    }
    return launch;
}

Traversal Finals::other_traversal() const {
    return config_.traversal == Traversal::bvh ? Traversal::exhaustive : Traversal::bvh;
}

std::vector<LaunchSettings> Finals::entrants() const {
    if (round_ > config_.rounds || !can_still_win(challenger_ms_, incumbent_ms_, config_.rounds)) return {};
    std::vector<LaunchSettings> entrants{config_.incumbents};
    if (stage_ == Stage::kernels) {
        // One frame times every kernel, so entrant n carries the nth challenger of each.
        for (const Contest& contest : contests_) {
            entrants.resize(std::max(entrants.size(), contest.challengers.size() + 1), config_.incumbents);
            size_t entrant = 1;
            for (const Trial* challenger : contest.challengers)
                entrants[entrant++].kernels[challenger->kernel] = challenger->choice;
        }
    } else if (stage_ == Stage::frame && with_winners() != config_.incumbents) {
        entrants.push_back(with_winners());
    } else if (stage_ == Stage::traversal && config_.traversal) {
        entrants.assign(2, with_winners());
        entrants[0].traversal = config_.traversal;
        entrants[1].traversal = other_traversal();
    }
    return entrants;
}

void Finals::start_round() {
    while (stage_ != Stage::over) {
        if (const std::vector<LaunchSettings> next = entrants(); next.size() > 1)
            return race_.start_round({next.begin(), next.end()}, stage_ == Stage::kernels ? config_.only : "");
        decide_stage();
        stage_ = static_cast<Stage>(static_cast<int>(stage_) + 1);
        round_ = 0;
        incumbent_ms_.clear();
        challenger_ms_.clear();
    }
}

void Finals::record_round() {
    std::vector<KernelTimes> times = race_.times();
    if (stage_ != Stage::kernels) {
        incumbent_ms_.push_back(total_of(times[0]));
        challenger_ms_.push_back(total_of(times[1]));
        return;
    }
    for (Contest& contest : contests_) {
        const std::string& kernel = contest.incumbent->kernel;
        contest.incumbent->final_ms.push_back(times[0][kernel]);
        size_t entrant = 1;
        for (Trial* challenger : contest.challengers) challenger->final_ms.push_back(times[entrant++][kernel]);
        std::erase_if(contest.challengers, [&](const Trial* challenger) {
            return !can_still_win(challenger->final_ms, contest.incumbent->final_ms, config_.rounds);
        });
    }
}

void Finals::decide_stage() {
    if (stage_ == Stage::kernels) {
        for (Contest& contest : contests_) contest.winner = fastest_winner(contest);
    } else if (stage_ == Stage::traversal) {
        if (wins_beyond_noise(challenger_ms_, incumbent_ms_, worthwhile_gain)) better_traversal_ = other_traversal();
    } else if (wins_beyond_noise(challenger_ms_, incumbent_ms_, 0)) {
        // Any gain will do here, as a kernel's worthwhile gain may be a small part of the frame.
        frame_speedup_ = speedup_over(challenger_ms_, incumbent_ms_);
    } else {
        for (Contest& contest : contests_) contest.winner = nullptr;
    }
}

}  // namespace gnomon
