#pragma once

#include "tests/render/rig.h"

namespace gnomon::test {

/// `runs` groups of 64 coherent rays, aimed into the cube from -1 to 1 around `middle`. The groups take turns to
/// diverge from a point, run parallel, and converge on a point. Some straddle an axis, and some hold rays that end
/// early, have no length, or are not finite.
Rays ray_bundles(size_t runs, const dvec3& middle, uint32_t seed);

/// How many rays get a different result from beam (frustum) traversal than from the exhaustive tracer, in closest-hit
/// and in any-hit queries.
size_t beam_errors(Rig& rig, const Rays& rays);

}  // namespace gnomon::test
