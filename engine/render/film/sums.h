// A film's contents on the host. kernels/film/film.h has the layout of the counts in each sum's w.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/render/film/film.h"

namespace gnomon {

/// The sums of some samples over some rows, in the film's layout.
struct FilmSums {
    uint32_t samples = 0;
    std::vector<vec4> pixels;
    std::vector<vec4> aovs;
    std::vector<vec4> shadows;
    std::vector<vec4> outlines;
    std::vector<vec4> alpha;

    std::array<std::vector<vec4>*, 5> layers() { return {&pixels, &aovs, &shadows, &outlines, &alpha}; }
};

FilmSums read_sums(const Film& film, uint32_t samples);
void write_sums(const FilmSums& sums, Film& film);

/// How many of the pixel's samples hit something.
uint32_t hit_count_of(const vec4& sum);
/// Replaces the packed counts in each sum's w by the hit count as a float, so that sums can be added.
void unpack_counts(std::span<vec4> sums);
/// The inverse of `unpack_counts`, for a film with that many samples.
void pack_counts(std::span<vec4> sums, uint32_t samples);

}  // namespace gnomon
