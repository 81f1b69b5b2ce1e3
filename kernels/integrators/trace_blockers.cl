// Traces a list of shadow rays through glass, for the views and the probe. A ray's hit is the closest surface behind
// which its transmittance is 0. A miss has the mean transmittance in u. The first `logged` rays each write up to
// `capacity` crossings, and a miss after them if there are fewer.
#define ORDERED_TRANSPARENCY 1
#include "kernels/shading/transmittance.h"

kernel void trace_blockers(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, global const RayRecord* restrict rays,
                           global Hit* restrict hits, uint logged, uint capacity,
                           global CrossingRecord* restrict crossings) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_TREE;
        OPEN_STACK(stack, tree.stacks);
        const ShadowQuery query = {true, false, ITEM.x < logged ? capacity : 0,
                                   crossings + min(ITEM.x, logged) * capacity};
        TransmittanceResult result = trace_transmittance(&scene, &tree, stack, ray_of(rays[ITEM.x]), (Media)(0), query);
        if (result.crossings < query.capacity) query.crossings[result.crossings].hit = miss();
        if (result.blocker.primitive < 0) result.blocker.u = mean_channel(result.transmittance);
        store_hit(hits, ITEM.x, result.blocker);
    }
    COUNT_COMPLETION;
}
