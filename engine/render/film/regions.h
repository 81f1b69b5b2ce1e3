#pragma once

#include <array>

#include "engine/compute/plan.h"
#include "engine/render/film/rows.h"
#include "engine/render/settings.h"

namespace gnomon {

/// A rectangle of the picture that shows one view.
struct Region {
    View view = View::shaded;
    Tile pixels;
    /// The rectangle that the view's camera fills: the whole picture, or the inset.
    Tile canvas;
};

/// Where the light's inset lies.
Tile inset_in(Size picture);

/// The regions of a picture, clipped to some rows. They cover each pixel of those rows exactly once.
class Regions {
public:
    Regions(const Settings& settings, Size picture, Rows rows);

    const Region* begin() const { return regions_.data(); }
    const Region* end() const { return regions_.data() + count_; }

private:
    std::array<Region, 5> regions_;
    size_t count_ = 0;
};

}  // namespace gnomon
