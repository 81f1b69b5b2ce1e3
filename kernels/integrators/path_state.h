// A path, as scatter_paths works on it.
//
// Shadow rays go straight through glass, so the light behind glass is found from the surface before it. A path that
// follows through that glass must not find it a second time. It therefore takes the glass as no new surface: it casts
// no shadow ray to the far side, and weighs the light that it meets as if it had come straight from that surface.
// Where that would lose something, off a mirror or into solid glass, shadow rays stop at glass and paths bend alone.
#include "kernels/common/path_types.h"
#include "kernels/shading/media.h"
#include "kernels/traversal/intersect.h"

typedef struct {
    float3 throughput;
    float pdf;                // of the direction in which it left the last surface that counts
    float distance_before;    // how far it had come from there when its ray started
    bool shadows_pass_glass;  // those of that surface
    Media media;
    uint pixel;
} PathState;

// The queue has no room to spare, so the flag is the pdf's sign, and `behind` is a t_min below 0.
INLINE PathState load_path(Path path, RayRecord ray) {
    const PathState state = {
        path.throughput.xyz, fabs(path.throughput.w), -ray.origin.w, path.throughput.w < 0, path.media, path.media.w};
    return state;
}

INLINE void store_path(const PathState* state, Ray ray, global Path* path, global RayRecord* record) {
    path->throughput = with_w(state->throughput, state->shadows_pass_glass ? -state->pdf : state->pdf);
    path->media = state->media;
    ray.t_min = -state->distance_before;
    *record = record_of(ray);
}

// Where the last surface that counts would be, had the ray not been bent since.
INLINE float3 mis_origin(const PathState* state, Ray ray) {
    return HAS_GLASS ? along(ray.origin, ray.direction, -state->distance_before) : ray.origin;
}
