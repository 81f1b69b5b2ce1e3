#pragma once

#include "tests/render/rig.h"

namespace gnomon::test {

/// `runs` groups of 64 coherent rays, aimed into the cube from -1 to 1 around `middle`. The groups take turns to
/// diverge from a point, run parallel, and converge on a point. Some straddle an axis, some have very long or short
/// directions, and some hold rays that end early, have no length, or are not finite.
Rays ray_bundles(size_t runs, const dvec3& middle, uint32_t seed);

/// How many rays get a different result from that traversal than from the exhaustive tracer, in closest-hit and in
/// any-hit queries. All do, if the device would take another traversal.
size_t traversal_errors(Rig& rig, const Rays& rays, TraversalMethod method = TraversalMethod::beam);

/// Mirrored, sheared and flattened instances in the cube from -1 to 1 around `middle`, over a floor that is baked.
Scene scattered_instances(size_t count, const dvec3& middle);

}  // namespace gnomon::test
