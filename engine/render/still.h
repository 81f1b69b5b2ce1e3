#pragma once

#include <functional>
#include <vector>

#include "engine/render/renderer.h"

namespace gnomon {

enum class StillForm : uint8_t {
    linear,   ///< the view's own values
    for_eye,  ///< as the window shows them
};

/// Top row first.
struct Still {
    Size size;
    uint32_t channels = 0;
    uint32_t samples = 0;
    std::vector<float> values;  ///< if linear
    std::vector<uint8_t> rgba;  ///< if for the eye
};

/// Is told the share of the work that is done.
using StillProgress = std::function<void(double)>;

/// A whole picture of any size. What the device cannot hold at once is rendered in strips.
Still render_still(Renderer& renderer, const Settings& settings, Size size, StillForm form,
                   const StillProgress& progress = {});

}  // namespace gnomon
