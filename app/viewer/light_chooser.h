#pragma once

#include "app/viewer/state.h"

namespace gnomon {

/// Selects the light that matters at each newly pinned pixel, once. A light that the user selects after the click
/// stays, even if the probe answers only later.
class LightChooser {
public:
    /// Call this whenever the pin, the selected light or the probe's result may have changed.
    void follow(ViewerState& state);

private:
    struct Choice {
        std::optional<Pin> pin;
        size_t light = 0;
        bool is_made = false;
    };

    Choice current_;
    Choice previous_;  ///< a double-click pins a pixel, and then goes back to this
};

}  // namespace gnomon
