#pragma once

#include <atomic>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/render/film/blocker_counts.h"
#include "engine/render/integrators/renderer.h"

namespace gnomon {

class DeviceScheduler;

enum class StillForm : uint8_t {
    linear,   ///< the view's own values
    for_eye,  ///< tone-mapped, as the window shows them
    layered,  ///< linear, with the AOVs albedo, normal and depth
};

/// A finished picture, top row first.
struct Still {
    Size size;
    uint32_t channels = 0;
    uint32_t samples = 0;       ///< the number that every pixel has
    std::vector<float> values;  ///< unless the form is `for_eye`
    std::vector<uint8_t> rgba;  ///< if the form is `for_eye`

    // The AOVs of the form `layered`. Where nothing is hit the depth is infinite, and the others are 0.
    std::vector<float> coverage;  ///< alpha: the fraction of the samples that hit something
    std::vector<float> albedo;
    std::vector<float> normal;
    std::vector<float> depth;

    float exposure = 0;      ///< in stops, including auto-exposure
    double sampling_ms = 0;  ///< without compiling, denoising and reading back
    BlockerCounts blockers;  ///< of the `blocker` view
    FilmSummary summary;
    std::string_view denoiser;                ///< "oidn", "gnomon", or empty
    std::vector<uint32_t> samples_by_device;  ///< each renderer's samples, summed over all tiles
    std::vector<std::string> warnings;

    /// The memory that its pixels take.
    size_t bytes() const {
        return rgba.size() +
               sizeof(float) * (values.size() + coverage.size() + albedo.size() + normal.size() + depth.size());
    }
};

/// The processes, such as MPI ranks, that render one picture together. Each takes its share of the samples. The
/// reductions are collective, so every process must make the same calls.
class Peers {
public:
    virtual ~Peers() = default;
    virtual uint32_t rank() const = 0;
    virtual uint32_t count() const = 0;
    virtual uint32_t all_reduce_min(uint32_t value) = 0;
    /// Replaces each value by its sum over all processes.
    virtual void all_reduce_sum(std::span<float> values) = 0;
};

struct StillOptions {
    /// Is called with the fraction of the work that is done, from any thread but from one at a time.
    std::function<void(double)> progress;
    /// Ends the picture after this much sampling time, even if it has fewer samples than the settings ask for.
    std::optional<double> seconds;
    /// Once this is true, the picture is finished with the samples that it has.
    const std::atomic<bool>* interrupted = nullptr;
    /// Only the process of rank 0 gets the picture.
    Peers* peers = nullptr;
    /// If set, auto-exposure adds this many stops, and the picture is not metered.
    std::optional<float> adaptation;
};

/// A whole picture of any size, from renderers that have the same scene. What a device cannot hold at once is rendered
/// in tiles.
Still render_still(std::span<Renderer* const> renderers, const Settings& settings, Size size, StillForm form,
                   const StillOptions& options = {});
/// The same, with a scheduler that is kept from one picture to the next, so that the films are allocated only once. A
/// device that has failed stays out, and `Still::samples_by_device` counts the earlier pictures too.
Still render_still(DeviceScheduler& scheduler, const Settings& settings, Size size, StillForm form,
                   const StillOptions& options = {});
Still render_still(Renderer& renderer, const Settings& settings, Size size, StillForm form,
                   const StillOptions& options = {});

}  // namespace gnomon
