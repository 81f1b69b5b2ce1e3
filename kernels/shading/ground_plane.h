// Hits and surfaces that take the ground plane into account, which is in no BVH.
#include "kernels/shading/camera.h"
#include "kernels/shading/surface.h"

// The hit, or the ground if the ray comes down on that first.
INLINE Hit with_ground(const Frame* frame, Ray ray, Hit hit) {
    if (!frame->environment.has_ground) return hit;
    const float3 up = frame->environment.zenith.xyz;
    const float descent = -dot3(ray.direction, up);
    const float t = (dot3(ray.origin, up) - frame->environment.ground.w) / descent;
    return descent > 0 && t > fmax(ray.t_min, 0.0f) && t < fmin(hit.t, ray.t_max) ? make_hit(t, 0, 0, GROUND) : hit;
}

// Turns a hit on the ground into a miss if the frame hides the ground from camera rays.
INLINE Hit hide_ground_hit(const Frame* frame, Hit hit) {
    return frame->hides_ground && hit.primitive == GROUND ? miss() : hit;
}

// Whether a shadow ray runs into the ground.
INLINE bool is_blocked_by_ground(const Frame* frame, Ray ray) {
    return with_ground(frame, ray, miss()).primitive == GROUND;
}

// Rays that leave the ground rise, and so cannot hit it again.
INLINE Surface ground_surface(const Frame* frame, Ray ray, Hit hit) {
    const float3 hit_point = along(ray.origin, ray.direction, hit.t);
    Surface surface = {0};
    const float3 up = surface.normal = surface.shading_normal = frame->environment.zenith.xyz;
    surface.position = along(hit_point, up, frame->environment.ground.w - dot3(hit_point, up));
    return surface;
}

// With a fixed bias, rays leave a surface as they do in a simple renderer.
INLINE void apply_fixed_bias(const Frame* frame, Ray ray, Hit hit, Surface* surface) {
    if (!(frame->fixed_bias >= 0)) return;
    surface->position = along(ray.origin, ray.direction, hit.t);
    surface->normal_offset = frame->fixed_bias;
    surface->edge_offset = surface->terminator_offset = surface->tilt = 0;
}

// The surface at a hit, which must not be a miss.
INLINE Surface surface_or_ground_at(const Scene* scene, const Frame* frame, Ray ray, Hit hit) {
    Surface surface = hit.primitive == GROUND ? ground_surface(frame, ray, hit) : surface_at(scene, ray, hit);
    apply_fixed_bias(frame, ray, hit, &surface);
    return surface;
}

// The object that was hit, or ~0 for the ground.
INLINE uint object_of(const Scene* scene, Hit hit) {
    return hit.primitive == GROUND ? ~0U : object_at(scene, part_of(scene, hit), hit.instance);
}

// The texture footprint: the width on the surface that one sample stands for.
INLINE float footprint_of(const Frame* frame, Ray ray, Hit hit, const Surface* surface) {
    const float cos_view = fmax(-dot3(surface->normal, ray.direction), 0.05f);
    return (frame->through_pixel_center ? 1 : 0.5f) * pixel_width(frame, hit.t) * reciprocal_sqrt(cos_view);
}
