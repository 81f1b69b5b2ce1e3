// Compares a film of one sample, and the picture that was developed from it, with a reference. `totals` gets the number
// of pixels beyond the tolerance, the number of faulty ones, and the bits of the largest difference.
#include "kernels/common/launch.h"
#include "kernels/film/film.h"

kernel void compare_pictures(LAUNCH_PARAMETERS, float tolerance, global const float4* film,
                             global const float4* reference_film, global const uint* shown,
                             global const uint* reference_shown, global uint* totals) {
    if (HAS_WORK) {
        const float4 pixel = film[ITEM.x];
        const float4 reference = reference_film[ITEM.x];
        if (fault_of(pixel) != FAULT_KINDS) {
            atomic_inc(&totals[1]);
        } else if (fault_of(reference) != FAULT_KINDS || as_uint(pixel.w) != as_uint(reference.w)) {
            atomic_inc(&totals[0]);
        } else if (pixel.x == reference.x && pixel.y == reference.y && pixel.z == reference.z) {
            if (shown[ITEM.x] != reference_shown[ITEM.x]) atomic_inc(&totals[0]);
        } else {
            const float3 gaps = fabs(pixel.xyz - reference.xyz) / fmax(fabs(reference.xyz), 1.0f);
            const float gap = fmin(fmax(gaps.x, fmax(gaps.y, gaps.z)), FLT_MAX);
            if (gap > tolerance || tolerance == 0) atomic_inc(&totals[0]);
            atomic_max(&totals[2], as_uint(gap));
        }
    }
    COUNT_COMPLETION;
}
