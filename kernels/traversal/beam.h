// A beam is a frustum that bounds a packet of coherent rays, so that one box test culls a node for all of them.
// docs/architecture.md derives its margins.
#include "kernels/common/bvh_types.h"
#include "kernels/traversal/intersect.h"
#include "kernels/traversal/item_rays.h"
#include "kernels/traversal/subgroup.h"

// The margin for rounding errors: relative for coordinates, and absolute for slopes.
#define BEAM_MARGIN 0x1p-18f
#ifndef COMMON_ORIGIN
#define COMMON_ORIGIN 0
#endif
// Rays whose slopes differ by more do not make a beam.
#define BEAM_MAX_SPREAD 0.125f

// Depth is measured along the axis that the rays mostly follow, from the rearmost origin.
typedef struct {
    float3 axis;
    float start;
} DepthAxis;

INLINE float depth_at(DepthAxis depth_axis, Ray ray, float t) {
    return mul_add(t, dot3(ray.direction, depth_axis.axis), dot3(ray.origin, depth_axis.axis) - depth_axis.start);
}

// The frustum. With its coordinates multiplied by `flip`, the point of any ray at depth s lies in the box from low + s
// * low_slope to high + s * high_slope. That holds up to the farthest end of a ray.
typedef struct {
    DepthAxis depth_axis;
    float3 flip;
    float3 low, high;
    float3 low_slope, high_slope;
    float3 max_deviation;  // the maximum difference between a ray's slope and the beam's middle slope
    float end;
} Beam;

// The bits of the depth beyond which a ray has nothing to find, or -1 if it has ended.
INLINE int depth_limit(DepthAxis depth_axis, Ray ray, Hit best, bool any_hit) {
    if (!has_length(ray) || (any_hit && best.primitive >= 0)) return -1;
    return as_int(depth_at(depth_axis, ray, best.t) * (1 + BEAM_MARGIN));
}

// Whether a ray points too far from the beam's axis, or its direction is not finite. No other ray has a slope above 2.
INLINE bool diverges(const Beam* beam, Ray ray) {
    return !(2 * dot3(ray.direction, beam->depth_axis.axis) > max_component(fabs(ray.direction)));
}

INLINE float3 slope_of(const Beam* beam, Ray ray) {
    return ray.direction * reciprocal(dot3(ray.direction, beam->depth_axis.axis)) * beam->flip;
}

INLINE void set_slopes(SubgroupScratch subgroup, float3 low, float3 high, Beam* beam) {
    beam->low_slope = subgroup_fmin3(subgroup, low) - BEAM_MARGIN;
    beam->high_slope = BEAM_MARGIN - subgroup_fmin3(subgroup, -high);
    beam->max_deviation = 0.5f * (beam->high_slope - beam->low_slope);
}

// Each of the two `bound_` functions that follow completes a beam whose axis is set, and returns whether it could.

// Bounds rays that all start at `origin`, such as a pinhole camera's.
INLINE bool bound_common_origin(SubgroupScratch subgroup, const Ray* rays, float3 origin, Beam* beam) {
    const float margin = BEAM_MARGIN * max_component(fabs(origin));
    bool fails = !(margin < INFINITY);
    float3 low = INFINITY;
    float3 high = -INFINITY;
    float end = 0;
    FOR_EACH_RAY (i) {
        const Ray ray = rays[i];
        if (!has_length(ray)) continue;
        fails |=
            (ray.origin.x != origin.x) | (ray.origin.y != origin.y) | (ray.origin.z != origin.z) | diverges(beam, ray);
        low = fmin(low, slope_of(beam, ray));
        high = fmax(high, slope_of(beam, ray));
        end = fmax(end, dot3(ray.direction, beam->depth_axis.axis) * ray.t_max);
    }
    beam->depth_axis.start = dot3(origin, beam->depth_axis.axis);
    beam->low = origin * beam->flip - margin;
    beam->high = origin * beam->flip + margin;
    beam->end = as_float(subgroup_max(subgroup, as_int(end))) * (1 + BEAM_MARGIN);
    set_slopes(subgroup, low, high, beam);
    return !subgroup_any(subgroup, fails);
}

// The point at which a ray, extended backward, has depth 0. Its error margin is in w.
INLINE float4 point_at_depth_zero(const Beam* beam, Ray ray) {
    const float origin_depth = depth_at(beam->depth_axis, ray, 0);
    return with_w(along(ray.origin * beam->flip, slope_of(beam, ray), -origin_depth),
                  BEAM_MARGIN * (max_component(fabs(ray.origin)) + origin_depth));
}

// Bounds any rays: they may diverge, be parallel, or converge on a lamp.
INLINE bool bound_general(SubgroupScratch subgroup, const Ray* rays, Beam* beam) {
    float start = INFINITY;
    bool fails = false;
    FOR_EACH_RAY (i) {
        if (!has_length(rays[i])) continue;
        const float depth = dot3(rays[i].origin, beam->depth_axis.axis);
        start = fmin(start, depth);
        // The depth is not finite if any coordinate is not.
        fails |= diverges(beam, rays[i]) | !(fabs(depth) < INFINITY);
    }
    beam->depth_axis.start = subgroup_fmin(subgroup, start);

    float3 low = INFINITY;
    float3 high = -INFINITY;
    float end = 0;
    FOR_EACH_RAY (i) {
        if (!has_length(rays[i])) continue;
        const float4 base = point_at_depth_zero(beam, rays[i]);
        low = fmin(low, base.xyz - base.w);
        high = fmax(high, base.xyz + base.w);
        end = fmax(end, depth_at(beam->depth_axis, rays[i], rays[i].t_max));
    }
    beam->low = subgroup_fmin3(subgroup, low);
    beam->high = -subgroup_fmin3(subgroup, -high);
    beam->end = as_float(subgroup_max(subgroup, as_int(end))) * (1 + BEAM_MARGIN);

    // A ray that starts well inside the beam may lean outward by as much as it has room for until the end.
    const float inv_end = reciprocal(beam->end * (1 + BEAM_MARGIN));
    low = INFINITY;
    high = -INFINITY;
    FOR_EACH_RAY (i) {
        if (!has_length(rays[i])) continue;
        const float4 base = point_at_depth_zero(beam, rays[i]);
        low = fmin(low, along(slope_of(beam, rays[i]), base.xyz - base.w - beam->low, inv_end));
        high = fmax(high, along(slope_of(beam, rays[i]), base.xyz + base.w - beam->high, inv_end));
    }
    set_slopes(subgroup, low, high, beam);
    beam->max_deviation = along(beam->max_deviation, beam->high - beam->low, inv_end);
    return !subgroup_any(subgroup, fails);
}

// Bounds all the sub-group's rays that have a length, and says whether they make a narrow beam. With COMMON_ORIGIN, the
// rays must share their origin, which takes less work. One lane's ray is broadcast through `shared_ray`.
INLINE bool bound_rays(SubgroupScratch subgroup, local RayRecord* shared_ray, const Ray* rays, Beam* beam) {
    Ray reference_ray = rays[0];
    FOR_EACH_RAY (i) {
        if (!has_length(reference_ray)) reference_ray = rays[i];
    }
    const Vote live = subgroup_vote(subgroup, has_length(reference_ray));
    if (live.count == 0) return false;
    if (has_length(reference_ray) && live.rank == 0) *shared_ray = record_of(reference_ray);
    subgroup_barrier();
    reference_ray = ray_of(*shared_ray);
    const float3 size = fabs(reference_ray.direction);
    const bool is_x_major = size.x > size.y && size.x > size.z;
    const bool is_y_major = !is_x_major && size.y > size.z;
    beam->flip = copysign((float3)(1), reference_ray.direction);
    beam->depth_axis.axis = (float3)(is_x_major ? beam->flip.x : 0, is_y_major ? beam->flip.y : 0,
                                     is_x_major || is_y_major ? 0 : beam->flip.z);
    const bool is_bound = COMMON_ORIGIN ? bound_common_origin(subgroup, rays, reference_ray.origin, beam)
                                        : bound_general(subgroup, rays, beam);
    return is_bound && beam->max_deviation.x + beam->max_deviation.y + beam->max_deviation.z < BEAM_MAX_SPREAD;
}

// A beam, prepared for slab tests. Its high side reaches the flipped plane x = p at depth p * inv_high_slope.x +
// high_start.x, and likewise its low side.
typedef struct {
    float4 inv_high_slope, high_start;
    float4 inv_low_slope, low_start;  // the w of the first three are `flip`
} BeamSlabs;

INLINE BeamSlabs slabs_of_beam(const Beam* beam) {
    // A slope near 0 is moved outward.
    const float min_slope = 0x1p-24f;
    const float3 high = fmax(beam->high_slope, min_slope);
    const float3 low = select(beam->low_slope, (float3)(-min_slope), fabs(beam->low_slope) < min_slope);
    const float3 inv_high_slope = (float3)(reciprocal(high.x), reciprocal(high.y), reciprocal(high.z));
    const float3 inv_low_slope = (float3)(reciprocal(low.x), reciprocal(low.y), reciprocal(low.z));
    const BeamSlabs slabs = {with_w(inv_high_slope, beam->flip.x), with_w(-beam->high * inv_high_slope, beam->flip.y),
                             with_w(inv_low_slope, beam->flip.z), with_w(-beam->low * inv_low_slope, 0)};
    return slabs;
}
