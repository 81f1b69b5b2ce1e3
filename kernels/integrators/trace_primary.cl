// Finds what each pixel sees.
#include "kernels/shading/camera.h"
#include "kernels/traversal/traverse.h"

kernel void trace_primary(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, Frame frame,
                          global Hit* restrict hits) {
    if (IS_INSIDE) {
        OPEN_SCENE;
        OPEN_TREE;
        TraversalLog visits = {0};
        const Ray ray = primary_ray(&frame, pixel_of(&frame, ITEM));
        store_hit(hits, ITEM_INDEX, traverse(&scene, &tree, ray, PART_STOPS_VIEW, false, &visits));
    }
    COUNT_COMPLETION;
}
