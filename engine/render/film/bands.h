// The colours of a study's maps. They are sRGB.
#pragma once

#include "engine/study/readings.h"
#include "kernels/view_types.h"

namespace gnomon {

using Stops = std::array<vec3, PALETTE_STOPS>;

/// A sequential colour map. Its brightness rises monotonically, so it also reads in grey and to colour-blind users.
inline constexpr Stops heat_stops{{{0.10F, 0.07F, 0.30F},
                                   {0.45F, 0.13F, 0.52F},
                                   {0.80F, 0.25F, 0.40F},
                                   {0.97F, 0.58F, 0.22F},
                                   {0.99F, 0.95F, 0.60F}}};
/// For a surface that has no value, or no change.
inline constexpr vec3 plain_color(0.80F);

/// Equal ranges between round numbers, each with one colour. The first and last also take all values beyond them.
struct Bands {
    /// For values whose magnitude is at most `max_value`.
    Bands(const Column& of, double max_value);

    Column column;
    double low = 0;
    double step = 1;
    uint32_t count = 2;

    bool diverges() const { return column.map == StudyMap::difference; }
    double high() const { return low + step * count; }
    const Stops& stops() const;
    vec3 color(uint32_t band) const;
    vec3 color_of(double value) const;
    /// The labels of the bands' edges, so there is one more than there are bands.
    std::vector<std::string> ticks() const;
    std::string_view title() const;
};

}  // namespace gnomon
