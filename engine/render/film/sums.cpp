#include "engine/render/film/sums.h"

namespace gnomon {

uint32_t hit_count_of(const vec4& sum) {
    return shared::as_uint(sum.w) >> 8U;
}

void unpack_counts(std::span<vec4> sums) {
    for (vec4& sum : sums) sum.w = static_cast<float>(hit_count_of(sum));
}

void pack_counts(std::span<vec4> sums, uint32_t samples) {
    for (vec4& sum : sums) sum.w = shared::as_float(static_cast<uint32_t>(sum.w) << 8U | (samples & 255U));
}

FilmSums read_sums(const Film& film, uint32_t samples) {
    const size_t pixels = film.size().area();
    const auto read = [&](const Buffer<vec4>& layer, size_t each) {
        return each > 0 ? layer.read(each * pixels) : std::vector<vec4>();
    };
    return {samples,
            read(film.pixels, 1),
            read(film.aovs, film.has.aovs ? AOV_COUNT : 0),
            read(film.shadows, film.has.shadows),
            read(film.outlines, film.has.outlines),
            read(film.alpha, film.has.alpha)};
}

void write_sums(const FilmSums& sums, Film& film) {
    film.pixels.write(sums.pixels);
    if (film.has.aovs) film.aovs.write(sums.aovs);
    if (film.has.shadows) film.shadows.write(sums.shadows);
    if (film.has.outlines) film.outlines.write(sums.outlines);
    if (film.has.alpha) film.alpha.write(sums.alpha);
}

}  // namespace gnomon
