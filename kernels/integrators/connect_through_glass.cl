// Replaces connect_paths in a scene with glass, and multiplies the pending light by each shadow ray's transmittance.
// The w of a ray's media says whether glass blocks it.
#define ORDERED_TRANSPARENCY 1
#include "kernels/shading/transmittance.h"

kernel void connect_through_glass(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS,
                                  global const RayRecord* restrict rays, global const Media* restrict media,
                                  global Hit* restrict blockers, global float4* restrict pending) {
    if (ITEM.x == 0) atomic_add(&counters[launch.counter].tally, launch.extent.x);
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_TREE;
        OPEN_STACK(stack, tree.stacks);
        const ShadowQuery query = {false, media[ITEM.x].w != 0, 0, 0};
        const TransmittanceResult result =
            trace_transmittance(&scene, &tree, stack, ray_of(rays[ITEM.x]), media[ITEM.x], query);
        const float4 light = pending[ITEM.x];
        pending[ITEM.x] = with_w(light.xyz * result.transmittance, light.w);
        store_hit(blockers, ITEM.x, result.blocker);
    }
    COUNT_COMPLETION;
}
