// Traces a list of rays. ANY_HIT stops each at the first hit found, and STOPS says which parts it can hit. With
// COUNT_STEPS a hit's u is the number of nodes and leaves that its ray visited.
#include "kernels/traverse.h"

kernel void trace_rays(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, global const RayRecord* restrict rays,
                       global Hit* restrict hits) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_TREE;
        Trail trail = {0};
        Hit hit = traverse(&scene, &tree, ray_of(rays[ITEM.x]), STOPS, ANY_HIT, &trail);
        if (COUNT_STEPS) hit.u = trail.steps;
        store_hit(hits, ITEM.x, hit);
    }
    SIGN_RECEIPT;
}
