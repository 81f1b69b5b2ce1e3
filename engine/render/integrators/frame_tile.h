#pragma once

#include "engine/render/settings.h"
#include "kernels/common/frame_types.h"

namespace gnomon {

/// One rectangle of one sample, on its way through the passes.
struct FrameTile {
    const Settings& settings;
    shared::Frame frame;
    Size size;
};

}  // namespace gnomon
