// A film's contents on the host. kernels/film/film.h has the layout of the counts in each sum's w.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/render/film/film.h"

namespace gnomon {

/// What some samples of some rows add up to, as a film holds it.
struct Sums {
    uint32_t samples = 0;
    std::vector<vec4> pixels;
    std::vector<vec4> aovs;
    std::vector<vec4> shadows;
    std::vector<vec4> outlines;

    std::array<std::vector<vec4>*, 4> layers() { return {&pixels, &aovs, &shadows, &outlines}; }
};

Sums read_sums(const Film& film, uint32_t samples);
void write_sums(const Sums& sums, Film& film);

/// How many of its samples hit something.
uint32_t hits_in(const vec4& sum);
/// Makes each sum's w that plain count, so that sums can be added.
void unstamp(std::span<vec4> sums);
/// And back, for a film with that many samples.
void stamp(std::span<vec4> sums, uint32_t samples);

}  // namespace gnomon
