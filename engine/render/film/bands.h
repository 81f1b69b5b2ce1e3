// The colours of a study's maps. They are sRGB.
#pragma once

#include "engine/study/readings.h"
#include "kernels/view_types.h"

namespace gnomon {

using Stops = std::array<vec3, PALETTE_STOPS>;

/// Brightness rises along it, so it reads in grey and to colour-blind eyes too.
inline constexpr Stops heat_stops{{{0.10F, 0.07F, 0.30F},
                                   {0.45F, 0.13F, 0.52F},
                                   {0.80F, 0.25F, 0.40F},
                                   {0.97F, 0.58F, 0.22F},
                                   {0.99F, 0.95F, 0.60F}}};
/// For what has no value, or no change.
inline constexpr vec3 plain_color(0.80F);

/// Equal ranges between round numbers, each with one colour. Those at the ends take all beyond them too.
struct Bands {
    /// For values that reach so far from 0.
    Bands(const Column& of, double reach);

    Column column;
    double low = 0;
    double step = 1;
    uint32_t count = 2;

    bool diverges() const { return column.map == StudyMap::difference; }
    double high() const { return low + step * count; }
    const Stops& stops() const;
    vec3 color(uint32_t band) const;
    vec3 color_of(double value) const;
    /// Of the edges, so one more than there are bands.
    std::vector<std::string> ticks() const;
    std::string_view title() const;
};

}  // namespace gnomon
