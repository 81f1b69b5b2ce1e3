#include "engine/render/film/sums.h"

namespace gnomon {

uint32_t hits_in(const vec4& sum) {
    return shared::as_uint(sum.w) >> 8U;
}

void unstamp(std::span<vec4> sums) {
    for (vec4& sum : sums) sum.w = static_cast<float>(hits_in(sum));
}

void stamp(std::span<vec4> sums, uint32_t samples) {
    for (vec4& sum : sums) sum.w = shared::as_float(static_cast<uint32_t>(sum.w) << 8U | (samples & 255U));
}

Sums read_sums(const Film& film, uint32_t samples) {
    const size_t pixels = film.size().area();
    return {samples, film.pixels.read(pixels),
            film.has_aovs ? film.aovs.read(AOV_COUNT * pixels) : std::vector<vec4>()};
}

void write_sums(const Sums& sums, Film& film) {
    film.pixels.write(sums.pixels);
    if (film.has_aovs) film.aovs.write(sums.aovs);
}

}  // namespace gnomon
