// Which work-groups of a user's kernel Oclgrind runs.
#pragma once

#include "engine/render/check/outline.h"
#include "engine/render/check/sessions.h"

namespace gnomon::checking {

/// The pixels of the work-group that holds `pixel`.
Tile group_of(glm::uvec2 pixel, Size group);

class KernelSimulator {
public:
    /// The request must outlive it.
    KernelSimulator(const CheckRequest& request, const Outline& outline, Size group, Sample first_sample);

    /// Runs the corners, the edges, the middle and the pinned pixel's work-group. Races are also looked for in a
    /// picture of a few work-groups, unless `may_race` is false. Work-items have their global ids in the faults.
    Simulation run_chosen(bool may_race, const std::stop_token& stop);
    /// Runs the work-groups of those pixels. Call `run_chosen` first.
    Simulation run_suspects(const std::vector<glm::uvec2>& pixels, Sample sample, bool may_race,
                            const std::stop_token& stop) const;

private:
    std::vector<Tile> chosen_groups() const;
    /// Each tile is one launch.
    Simulation run(Size picture, const std::vector<Tile>& tiles, Sample sample, bool finds_races,
                   const std::stop_token& stop) const;
    Simulation run_small_picture(const std::stop_token& stop) const;

    const CheckRequest& request_;
    Size group_;
    Sample first_sample_;
    bool has_scene_;
    Settings settings_;
    Scene scene_;
};

}  // namespace gnomon::checking
