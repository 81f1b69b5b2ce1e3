// Finds the pixels in which the section's plane cuts a surface, by two short rays that cross each pixel and lie in the
// plane. A wall that is seen edge-on would not show otherwise. `outlines` counts those samples as hits.
#include "kernels/film/film.h"
#include "kernels/shading/camera.h"
#include "kernels/traversal/traverse.h"

kernel void outline_section(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, Frame frame,
                            global float4* restrict outlines) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_TREE;
        const Ray camera_ray = pinhole_ray(&frame, pixel_of(&frame, ITEM));
        const Ray clipped = clip_to_section(&frame, camera_ray);
        const float3 on_plane = along(camera_ray.origin, camera_ray.direction, clipped.t_min);
        const float width = fmax(1.5f, frame.picture.y / 480.0f) * pixel_width(&frame, clipped.t_min);
        bool is_cut = false;
        for (int axis = 0; axis < 2 && !is_cut && clipped.t_min > camera_ray.t_min; ++axis) {
            const float3 across = from_local_frame(frame.section.xyz, (float3)(axis, 1 - axis, 0));
            const Ray ray = {along(on_plane, across, -0.5f * width), across, 0, width};
            TraversalLog visits = {0};
            is_cut = traverse(&scene, &tree, ray, PART_STOPS_VIEW, true, &visits).primitive >= 0;
        }
        add_to_film(film_pixel(outlines, &frame, ITEM), frame.taken, (float3)(0), is_cut);
    }
    COUNT_COMPLETION;
}
