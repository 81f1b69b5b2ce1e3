#pragma once

#include "engine/render/device/coherence.h"
#include "engine/render/settings.h"
#include "kernels/common/frame_types.h"

namespace gnomon {

/// One rectangle of one sample, on its way through the passes.
struct FrameTile {
    const Settings& settings;
    shared::Frame frame;
    Size size;
    uint32_t samples = 1;  ///< how many consecutive samples share the path tracer's queues

    uint32_t pixels() const { return static_cast<uint32_t>(size.area()); }
    /// The camera's rays share an origin unless it has a lens or is orthographic.
    Coherence camera_coherence() const {
        return frame.aperture > 0 || frame.is_parallel != 0 ? Coherence::bundles : Coherence::fans;
    }
    /// The frame of the sample that comes `later` samples after the tile's first.
    shared::Frame frame_of(uint32_t later) const {
        shared::Frame own = frame;
        own.sample += later;
        own.taken += later;
        return own;
    }
};

}  // namespace gnomon
