// Traces a few rays for the probe, and writes down where each went: a count, and then `room` references. The first
// ray is a primary one, and the others go to lights.
#include "kernels/traversal/traverse.h"

kernel void log_traversal(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, global const RayRecord* restrict rays,
                          global Hit* restrict hits, uint room, global int* restrict logs) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_TREE;
        global int* own = logs + ITEM.x * (room + 1);
        TraversalLog visits = {0, room, own + 1};
        const uint stops = ITEM.x == 0 ? PART_STOPS_VIEW : PART_STOPS_LIGHT;
        store_hit(hits, ITEM.x, traverse(&scene, &tree, ray_of(rays[ITEM.x]), stops, false, &visits));
        own[0] = min(visits.steps, room);
    }
    COUNT_COMPLETION;
}
