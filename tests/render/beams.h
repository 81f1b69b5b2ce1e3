#pragma once

#include "tests/render/rig.h"

namespace gnomon::test {

/// So many runs of 64 rays that lie close together, aimed into the cube from -1 to 1 around `middle`. By turns they
/// spread from a point, run side by side, and close in on a point. Some runs straddle an axis, and some hold rays that
/// end early, have no length, or are not finite.
Rays ray_bundles(size_t runs, const dvec3& middle, uint32_t seed);

/// How many rays get another answer as beams than from the exhaustive tracer, for the nearest hit and for any.
size_t beam_errors(Rig& rig, const Rays& rays);

}  // namespace gnomon::test
