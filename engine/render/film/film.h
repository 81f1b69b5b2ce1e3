#pragma once

#include <map>

#include "engine/compute/buffer.h"
#include "engine/compute/plan.h"
#include "engine/render/film/rows.h"
#include "engine/render/settings.h"
#include "engine/support/size.h"
#include "kernels/common/frame_types.h"

namespace gnomon {

/// Which accumulation buffers a film has besides that of its pixels.
struct FilmLayers {
    bool aovs = false;
    bool shadows = false;   ///< see kernels/integrators/catch_shadows.cl
    bool outlines = false;  ///< see kernels/integrators/outline_section.cl
    bool alpha = false;     ///< as a user's kernel wrote it
};

/// The layers that a picture for display needs.
inline FilmLayers layers_for(const Settings& settings) {
    return {denoises(settings), catches_shadows(settings), settings.camera.section.cuts(),
            settings.transparent && shows_user_kernel(settings)};
}

/// What a user's kernel has written so far of one sample.
struct UserImages {
    Buffer<vec4> image;
    Buffer<vec4> map;  ///< of the watch that is shown
};

/// The accumulation buffers for some rows of a picture; see kernels/film/film.h.
struct Film {
    Size picture;
    Rows rows;
    FilmLayers has;
    Buffer<vec4> pixels;
    Buffer<vec4> aovs;  ///< AOV_COUNT for each pixel
    Buffer<vec4> shadows;
    Buffer<vec4> outlines;
    Buffer<vec4> alpha;
    /// Four bytes a pixel, for a still that is tone-mapped. Its user allocates it.
    Buffer<uint8_t> developed;
    /// Each film has its own, since another film may be drawn between two bands of its sample.
    mutable std::map<View, UserImages> user_images;

    Size size() const { return {picture.width, rows.count}; }

    /// Reallocates only if the film grows. Its contents are lost either way.
    void reset(const Context& context, Size new_picture, Rows new_rows, FilmLayers layers = {}) {
        const size_t area = size_t{new_picture.width} * new_rows.count;
        pixels.reserve(context, area, "the picture");
        if (layers.aovs) aovs.reserve(context, AOV_COUNT * area, "the picture's layers");
        if (layers.shadows) shadows.reserve(context, area, "the picture's layers");
        if (layers.outlines) outlines.reserve(context, area, "the picture's layers");
        if (layers.alpha) alpha.reserve(context, area, "the picture's layers");
        has = layers;
        picture = new_picture;
        rows = new_rows;
    }
};

/// Calls `visit` with the index of each of the rectangle's pixels in the film, and in the whole picture.
template <class Visit>
void for_each_pixel(const Film& film, const Tile& tile, const Visit& visit) {
    const size_t width = film.picture.width;
    for (size_t y = tile.y; y < tile.y + tile.size.height; ++y) {
        for (size_t x = tile.x; x < tile.x + tile.size.width; ++x)
            visit((y - film.rows.first) * width + x, y * width + x);
    }
}

/// Which sample a film gets next.
struct Sample {
    uint32_t index = 0;
    /// Aims at the centre of each pixel and of each light, without jitter, which gives a picture without noise.
    bool centered = false;
    /// How many of the earlier samples this film lacks, because they went to another film.
    uint32_t skipped = 0;
    /// A view whose samples are all alike is normally traced for the first only. With this it is traced again, as a
    /// frame that is timed needs, and the result replaces the film's.
    bool retraces_constant_views = false;
};

}  // namespace gnomon
