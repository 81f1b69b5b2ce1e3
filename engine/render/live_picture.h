#pragma once

#include <string>
#include <vector>

#include "engine/render/renderer.h"
#include "engine/render/target.h"

namespace gnomon {

struct PassTime {
    std::string name;
    double ms = 0;  ///< on the device
    double rays = 0;
};

/// About the picture that the display holds.
struct FrameReport {
    Size size;             ///< smaller than the viewport while the resolution is dropped
    uint32_t samples = 0;  ///< so far
    uint32_t wanted_samples = 0;
    double frame_ms = 0;  ///< wall time from the first launch until the display held the picture
    std::vector<PassTime> passes;
};

/// The picture in a window: it follows the settings at once, if need be at a lower resolution, and is refined while
/// they rest.
class LivePicture {
public:
    /// The renderer must outlive it.
    explicit LivePicture(Renderer& renderer);
    ~LivePicture();

    /// Does a few tens of milliseconds of work at most, and says whether the display got a new picture. It notices
    /// changes of the settings, the viewport and the renderer's scene by itself.
    bool step(const Settings& settings, Size viewport, Display& display);

    /// Traces and shows one whole sample at full size, however long it takes and however many there are already.
    void full_frame(const Settings& settings, Size viewport, Display& display);

    /// Whether `step` has nothing more to do until something changes.
    bool finished() const;
    const FrameReport& report() const;
};

}  // namespace gnomon
