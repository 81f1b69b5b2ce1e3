#pragma once

#include <string>
#include <vector>

#include <span>
#include "engine/render/film/blocker_counts.h"
#include "engine/render/film/summary.h"
#include "engine/render/settings.h"
#include "kernels/view_types.h"

namespace gnomon {

struct Bands;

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
    std::string place;  ///< the geographic place of that sun
    /// Whether each colour of the bar is a band, with a label at either edge.
    bool is_banded = false;
};

/// Returns n such that labelling every n-th tick keeps the labels from touching.
size_t tick_stride(const Legend& legend, double bar_width, double label_width);

/// Such as "Tower", or "Wall and 3 more". `objects` must be sorted.
std::string objects_text(const Scene& scene, std::span<const uint32_t> objects);
/// The legend of a study's map. Its title names the objects that the study leaves out, if any.
Legend legend_of(const Bands& bands, const Scene& scene, std::span<const uint32_t> without);
/// Such as "#ff8000".
std::string hex_of(const vec3& color);

/// For a view of light it has only a title, and the marks of any faulty pixels. `bounds` are the scene's.
Legend legend_for(View view, const Settings& settings, const Scene& scene, const Bounds& bounds,
                  const BlockerCounts& blockers = {}, const FilmSummary& summary = {});

/// Whether the view depends on the chosen light.
bool is_about_one_light(View view);

/// The legend's colours in the form that the `develop` kernel takes. The caller fills in the region of the film.
shared::Look look_for(View view, const Settings& settings, const Scene& scene, const Bounds& bounds,
                      const FilmSummary& summary = {});

/// The colour of an object in the `object` and `blocker` views.
vec3 color_of_object(uint32_t object);

}  // namespace gnomon
