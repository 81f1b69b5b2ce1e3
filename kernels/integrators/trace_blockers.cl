// Follows a list of shadow rays through glass, for the views and the probe. A ray's hit is the nearest surface behind
// which no light is left. A miss has the mean share that is left in u. The first `logged` rays each write up to `room`
// crossings, and a miss after them if there are fewer.
#define LAYERED 1
#include "kernels/shading/transmittance.h"

kernel void trace_blockers(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, global const RayRecord* restrict rays,
                           global Hit* restrict hits, uint logged, uint room,
                           global CrossingRecord* restrict crossings) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_TREE;
        OPEN_STACK(stack, tree.stacks);
        const ShadowQuery query = {true, false, ITEM.x < logged ? room : 0, crossings + min(ITEM.x, logged) * room};
        Passage passage = trace_transmittance(&scene, &tree, stack, ray_of(rays[ITEM.x]), (Media)(0), query);
        if (passage.crossings < query.room) query.crossings[passage.crossings].hit = miss();
        if (passage.blocker.primitive < 0) passage.blocker.u = mean_channel(passage.transmittance);
        store_hit(hits, ITEM.x, passage.blocker);
    }
    COUNT_COMPLETION;
}
