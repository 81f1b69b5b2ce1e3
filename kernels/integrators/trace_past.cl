// Traces a list of shadow rays through glass, each of which ignores one triangle, so that it can find another in the
// same place. A ray's hit is its closest blocker. A miss has the mean transmittance in u.
#define ORDERED_TRANSPARENCY 1
#define SKIPS_TRIANGLE 1
#include "kernels/shading/transmittance.h"

kernel void trace_past(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, global const RayRecord* restrict rays,
                       global const int2* restrict skipped, global Hit* restrict hits) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_TREE;
        OPEN_STACK(stack, tree.stacks);
        Scene without = scene;
        without.skipped_triangle = skipped[ITEM.x].x;
        without.skipped_instance = skipped[ITEM.x].y;
        const ShadowQuery query = {true, false, 0, 0};
        TransmittanceResult result =
            trace_transmittance(&without, &tree, stack, ray_of(rays[ITEM.x]), (Media)(0), query);
        if (result.blocker.primitive < 0) result.blocker.u = mean_channel(result.transmittance);
        store_hit(hits, ITEM.x, result.blocker);
    }
    COUNT_COMPLETION;
}
