#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/scene/math.h"

namespace gnomon {

/// The most that rounding to a float moves a coordinate in `box`, if it is stored relative to `origin`.
double rounding_error(const Bounds& box, const dvec3& origin);

/// A primitive counts as distorted if rounding may move it by more than this fraction of its size.
constexpr double max_distortion = 0.01;

/// Finds a part of a scene that lies too far from the origin for single precision. Primitives are counted by their
/// rounding error, which doubles with their distance, so that a distant cluster is judged by itself and a few specks in
/// a sound mesh do not count.
class RoundingCensus {
public:
    explicit RoundingCensus(const dvec3& origin = dvec3(0)) : origin_(origin) {}

    /// Adds the primitives of a surface with that AABB.
    void add(const Bounds& box, uint64_t primitives = 1);
    void add(const RoundingCensus& other);

    /// Empty unless most primitives at some distance are distorted.
    std::optional<std::string> warning() const;

private:
    struct Tally {
        uint64_t all = 0;
        uint64_t distorted = 0;
        Bounds where;  ///< of the distorted ones
    };

    dvec3 origin_;
    std::map<double, Tally> by_error_;
};

}  // namespace gnomon
