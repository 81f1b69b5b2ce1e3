// Traces the path tracer's queues: camera rays, continuation rays and shadow rays. Each has a kernel of its own, so
// that it is timed and tuned by itself.
#include "kernels/traversal/ray_list.h"

#if !ANY_HIT
kernel void trace_from_eye(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, LIST_PARAMETERS) {
    OPEN_SCENE;
    OPEN_TREE;
    trace_list(counters, launch, &scene, &tree, rays, results, count);
    COUNT_COMPLETION;
}

kernel void extend_paths(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, LIST_PARAMETERS) {
    OPEN_SCENE;
    OPEN_TREE;
    trace_list(counters, launch, &scene, &tree, rays, results, count);
    COUNT_COMPLETION;
}
#else
kernel void connect_paths(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, LIST_PARAMETERS) {
    OPEN_SCENE;
    OPEN_TREE;
    trace_list(counters, launch, &scene, &tree, rays, results, count);
    COUNT_COMPLETION;
}
#endif
