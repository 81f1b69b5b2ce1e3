#include "engine/render/film/blocker_counts.h"

#include "engine/render/film/film.h"
#include "engine/render/film/regions.h"

namespace gnomon {

void count_blockers(const Settings& settings, const Film& film, Rows rows, BlockerCounts& counts) {
    if (!shows(settings, View::blocker)) return;
    const std::vector<vec4> pixels = film.pixels.read(film.size().area());
    for (const Region& region : Regions(settings, film.picture, rows)) {
        if (region.view != View::blocker) continue;
        for_each_pixel(film, region.pixels, [&](size_t at, size_t /*in_picture*/) {
            if (pixels[at].x >= 0) ++counts[static_cast<uint32_t>(pixels[at].x)];
        });
    }
}

}  // namespace gnomon
