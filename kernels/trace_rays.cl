// Traces a list of rays. ANY_HIT stops each at the first hit found; STOPS says which parts it can hit.
#include "kernels/traverse.h"

kernel void trace_rays(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, global const RayRecord* restrict rays,
                       global Hit* restrict hits) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_TREE;
        uint steps = 0;
        store_hit(hits, ITEM.x, traverse(&scene, &tree, ray_of(rays[ITEM.x]), STOPS, ANY_HIT, &steps));
    }
    SIGN_RECEIPT;
}
