// Finds the closest hit of each pixel's primary ray. The tally is the number of rays cast.
#include "kernels/integrators/own_pixels.h"
#include "kernels/shading/camera.h"
#include "kernels/traversal/beam_traversal.h"

ITEM_FUNCTION void find_hits(Scene scene, Tree tree, const Frame* restrict frame, uint2 size, uint2 item,
                             global Hit* hits) {
    Ray rays[RAYS_PER_ITEM];
    Hit found[RAYS_PER_ITEM];
    make_primary_rays(frame, item, rays);
    FOR_EACH_RAY (i) {
        if (!lies_within(OWN_PIXEL(i), size)) rays[i].t_max = 0;
    }
    traverse_all(&scene, &tree, rays, PART_STOPS_VIEW, false, found);
    FOR_EACH_RAY (i) {
        if (lies_within(OWN_PIXEL(i), size)) store_hit(hits, index_within(OWN_PIXEL(i), size), found[i]);
    }
}

kernel void trace_primary(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, Frame frame, uint2 size,
                          global Hit* restrict hits) {
    OPEN_SCENE;
    OPEN_TREE;
    if (ITEM.x == 0 && ITEM.y == 0) atomic_add(&counters[launch.counter].tally, size.x * size.y);
    if (CALLS_ITEM_FUNCTION) find_hits(scene, tree, &frame, size, ITEM, hits);
    COUNT_COMPLETION;
}
