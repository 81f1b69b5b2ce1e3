// A path, as scatter_paths works on it.
//
// Shadow rays go straight through glass, so next-event estimation at one vertex already finds the light behind glass. A
// path that goes on through that glass must not count the light a second time. It therefore does not treat the glass as
// a new vertex: it casts no shadow ray to the far side, and computes the MIS weight of any light that it hits as if it
// had come straight from the earlier vertex. Where that would lose light, off a mirror or into solid glass, glass
// blocks the shadow rays and only BSDF sampling finds the light.
#include "kernels/common/path_types.h"
#include "kernels/shading/media.h"
#include "kernels/traversal/intersect.h"

typedef struct {
    float3 throughput;
    float pdf;                // of the direction sampled at the last vertex that counts for MIS
    float distance_before;    // from that vertex to the origin of the current ray
    bool shadows_pass_glass;  // whether the shadow rays of that vertex do
    Media media;
    uint index;          // in the first queue
    uint free_vertices;  // the vertices on clear glass, which have not counted as bounces
} PathState;

// The first queue holds only rays, since every path starts like this.
INLINE Path new_path(uint index) {
    const Path path = {(float4)(1), (uint4)(0, 0, 0, index)};
    return path;
}

// The queue has no room to spare, so `shadows_pass_glass` is stored as the pdf's sign, and `distance_before` as a
// negative t_min.
INLINE PathState load_path(Path path, RayRecord ray) {
    const PathState state = {path.throughput.xyz,
                             fabs(path.throughput.w),
                             -ray.origin.w,
                             path.throughput.w < 0,
                             path.media,
                             path.media.w % (1U << PATH_INDEX_BITS),
                             path.media.w >> PATH_INDEX_BITS};
    return state;
}

INLINE void store_path(const PathState* state, Ray ray, global Path* path, global RayRecord* record) {
    path->throughput = with_w(state->throughput, state->shadows_pass_glass ? -state->pdf : state->pdf);
    Media media = state->media;
    media.w = state->free_vertices << PATH_INDEX_BITS | state->index;
    path->media = media;
    ray.t_min = -state->distance_before;
    *record = record_of(ray);
}

// Where the last vertex that counts for MIS would be, had the ray not been refracted since.
INLINE float3 mis_origin(const PathState* state, Ray ray) {
    return HAS_GLASS ? along(ray.origin, ray.direction, -state->distance_before) : ray.origin;
}
