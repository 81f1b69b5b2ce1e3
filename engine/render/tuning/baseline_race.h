#pragma once

#include <optional>

#include "engine/render/tuning/race.h"
#include "engine/render/tuning/race_result.h"

namespace gnomon {

/// All that a baseline pins. It holds nothing of a device, so it outlasts the session that it was taken from.
struct KernelSetup {
    LaunchSettings launch;
    KernelSettings kernel;  ///< only its source and its values count
    KernelSources sources;

    bool operator==(const KernelSetup&) const = default;
};

/// The setup that the settings draw with. Every choice of the frame's kernels is spelled out, so that storing another
/// setting later does not move it.
KernelSetup setup_in_use(Renderer& renderer, const Settings& settings, Size picture);

/// Races a setup against a baseline, until their ratio is known well enough. The first round warms up, and compares
/// their pictures.
class BaselineRace {
public:
    struct Config {
        Size picture;
        double band_ms = HUGE_VAL;  ///< see `Race`
        float tolerance = 0;        ///< see `PictureDifference`
        std::string kernel;         ///< the one to time; if empty, those that differ, or else all
        /// After rounds of this much time in all, the race ends with the first interval that it has, however wide.
        double budget_ms = 20'000;
    };

    /// The renderer must outlive it, and keep its scene.
    BaselineRace(Renderer& renderer, const Settings& settings, KernelSetup baseline, KernelSetup challenger,
                 Config config);
    BaselineRace(const BaselineRace&) = delete;
    BaselineRace& operator=(const BaselineRace&) = delete;

    /// Runs for some tens of milliseconds, or for one band, and says whether there is more to do.
    bool step();
    const RaceResult& result() const { return result_; }

private:
    struct Side {
        KernelSetup setup;
        std::optional<KernelLibrary::Version> version;  ///< if its sources are not the library's
        std::vector<double> ms;
    };

    Entrant entrant_for(Side& side);
    void find_changes();
    /// Says whether another round is needed.
    bool finish_round();

    Config config_;
    FrameTimer timer_;
    Race race_;
    Side baseline_;
    Side challenger_;
    std::vector<Entrant> entrants_;
    RaceResult result_;
    double spent_ms_ = 0;
    bool is_over_ = false;
};

}  // namespace gnomon
