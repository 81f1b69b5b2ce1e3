#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/render/tuning/sweep.h"

namespace gnomon {

/// What a sweep has measured so far.
struct SweepResults {
    struct Ranking {
        std::string kernel;
        // Both are in `trials`.
        std::optional<size_t> best;
        std::optional<size_t> untuned;
    };

    std::vector<Trial> trials;
    std::vector<Ranking> kernels;
    Size size;
};

enum class TuningRequest : uint8_t { none, sweep, auto_tune, cancel, forget };

/// What the Tuning tab and the tuner tell each other.
struct TuningState {
    std::string kernel;  ///< the one that is edited; if empty, all of them
    bool grid_shown = false;

    bool map_shown = false;
    std::string map_label;
    std::vector<Size> extra_shapes;
    Size next_extra_shape{12, 8};
    std::string export_name = "gnomon-sweep";

    TuningRequest request = TuningRequest::none;
    std::optional<double> progress;  ///< while a sweep runs
    SweepResults results;
    bool is_tuned = false;  ///< whether the device runs with what tuning found
};

}  // namespace gnomon
