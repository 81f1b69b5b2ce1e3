// Traces a few rays for the probe, and logs the nodes and leaves that each visits: a count, and then up to `capacity`
// references. The first ray is a primary one, and the others go to lights.
#include "kernels/traversal/traverse.h"

kernel void log_traversal(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, global const RayRecord* restrict rays,
                          global Hit* restrict hits, uint capacity, global int* restrict logs) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_TREE;
        global int* ray_log = logs + ITEM.x * (capacity + 1);
        TraversalLog visits = {0, capacity, ray_log + 1};
        const uint ray_mask = ITEM.x == 0 ? PART_STOPS_VIEW : PART_STOPS_LIGHT;
        store_hit(hits, ITEM.x, traverse(&scene, &tree, ray_of(rays[ITEM.x]), ray_mask, false, &visits));
        ray_log[0] = min(visits.steps, capacity);
    }
    COUNT_COMPLETION;
}
