#pragma once

#include <atomic>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/render/film/blocker_counts.h"
#include "engine/render/integrators/renderer.h"

namespace gnomon {

enum class StillForm : uint8_t {
    linear,   ///< the view's own values
    for_eye,  ///< as the window shows them
    layered,  ///< linear, with albedo, normal and depth
};

/// Top row first.
struct Still {
    Size size;
    uint32_t channels = 0;
    uint32_t samples = 0;       ///< that every pixel has
    std::vector<float> values;  ///< unless it is for the eye
    std::vector<uint8_t> rgba;  ///< if for the eye

    // If layered. Where nothing is hit the depth is infinite, and the others are 0.
    std::vector<float> coverage;  ///< the share of the samples that hit something
    std::vector<float> albedo;
    std::vector<float> normal;
    std::vector<float> depth;

    float exposure = 0;            ///< in stops, with what the automatic one has added
    double sampling_ms = 0;        ///< without compiling, denoising and reading back
    BlockerCounts blockers;        ///< of the `blocker` view
    std::string_view denoiser;     ///< "oidn", "gnomon", or empty
    std::vector<uint32_t> shares;  ///< how many samples, of any tile, each renderer gave
    std::vector<std::string> warnings;
};

/// Other processes that render the same picture. Each takes its share of the samples, and all make the same calls.
class Peers {
public:
    virtual ~Peers() = default;
    virtual uint32_t rank() const = 0;
    virtual uint32_t count() const = 0;
    virtual uint32_t least(uint32_t value) = 0;
    /// Replaces each value by its sum over all.
    virtual void add_up(std::span<float> values) = 0;
};

struct StillOptions {
    /// Is told the share of the work that is done, from any thread but one at a time.
    std::function<void(double)> progress;
    /// Ends the picture after that long a time of sampling, even if it has fewer samples than the settings want.
    std::optional<double> seconds;
    /// Once this is true, the picture is finished with the samples that it has.
    const std::atomic<bool>* interrupted = nullptr;
    /// Only the one of rank 0 gets the picture.
    Peers* peers = nullptr;
    /// The stops that the automatic exposure adds, if this picture is not to be metered for them.
    std::optional<float> adaptation;
};

/// A whole picture of any size, from renderers that have the same scene. What a device cannot hold at once is rendered
/// in tiles.
Still render_still(std::span<Renderer* const> renderers, const Settings& settings, Size size, StillForm form,
                   const StillOptions& options = {});
Still render_still(Renderer& renderer, const Settings& settings, Size size, StillForm form,
                   const StillOptions& options = {});

}  // namespace gnomon
