#pragma once

#include <string>
#include <vector>

#include "engine/render/film/blocker_counts.h"
#include "engine/render/settings.h"

namespace gnomon {

/// What a view's colours mean. They are sRGB, from 0 to 1.
struct Legend {
    struct Swatch {
        vec3 color;
        std::string label;
    };

    std::string title;
    std::string note;  ///< the sun's date and clock, if it has a place
    /// Evenly spaced colours of a bar, and the labels at its start, middle and end. Both may be empty.
    std::vector<vec3> ramp;
    std::vector<std::string> ticks;
    std::vector<Swatch> swatches;
    std::string place;  ///< where that sun is seen from
};

/// For the shaded view it has only a title. `bounds` are the scene's.
Legend legend_for(View view, const Settings& settings, const Scene& scene, const Bounds& bounds,
                  const BlockerCounts& blockers = {});

/// Whether the view depends on the chosen light.
bool is_about_one_light(View view);

/// The same colours for the `develop` kernel, without the place in the film.
shared::Look look_for(View view, const Settings& settings, const Scene& scene, const Bounds& bounds);

/// The colour of an object in the `object` and `blocker` views.
vec3 color_of_object(uint32_t object);

}  // namespace gnomon
