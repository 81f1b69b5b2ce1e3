// Traces a few rays for the probe, and writes down where each went: a count, and then `room` references. The first
// ray is a primary one, and the others go to lights.
#include "kernels/traverse.h"

kernel void trace_trails(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, global const RayRecord* restrict rays,
                         global Hit* restrict hits, uint room, global int* restrict trails) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_TREE;
        global int* own = trails + ITEM.x * (room + 1);
        Trail trail = {0, room, own + 1};
        const uint stops = ITEM.x == 0 ? PART_STOPS_VIEW : PART_STOPS_LIGHT;
        store_hit(hits, ITEM.x, traverse(&scene, &tree, ray_of(rays[ITEM.x]), stops, false, &trail));
        own[0] = min(trail.steps, room);
    }
    SIGN_RECEIPT;
}
