// Traces the rays of a file, a view or the probe.
#include "kernels/traversal/ray_list.h"

kernel void trace_rays(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, LIST_PARAMETERS) {
    OPEN_SCENE;
    OPEN_TREE;
    trace_list(counters, launch, &scene, &tree, rays, results, count);
    COUNT_COMPLETION;
}
