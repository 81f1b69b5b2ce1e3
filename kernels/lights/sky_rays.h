// Directions from a surface toward the environment.
#include "kernels/lights/lights.h"
#include "kernels/shading/ground_plane.h"

// Samples a cosine-weighted direction. `in_cone` says whether it is above the horizon.
INLINE LightSample sample_sky(const Frame* frame, const Surface* surface, uint2 pixel, uint index) {
    const float3 local_direction = sample_cosine_hemisphere(sample_2d(pixel, index, DIMENSION_SKY));
    float3 direction = from_local_frame(surface->shading_normal, local_direction);
    // A smooth normal's hemisphere dips under the flat triangle, and that part is folded back up.
    direction = along(direction, surface->normal, -2 * fmin(dot3(direction, surface->normal), 0.0f));
    const LightSample sample = {direction, INFINITY, (float3)(0), dot3(direction, frame->environment.zenith.xyz) > 0};
    return sample;
}
