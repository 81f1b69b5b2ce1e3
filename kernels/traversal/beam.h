// A beam is a frustum that bounds a sub-group's coherent rays, so that one box test culls a node for all of them. It is
// a box that moves and grows linearly with depth. docs/architecture.md derives its margins.
#include "kernels/common/bvh_types.h"
#include "kernels/traversal/intersect.h"
#include "kernels/traversal/item_rays.h"
#include "kernels/traversal/subgroup.h"

// The margin for rounding errors, relative to the coordinates and to the largest slope.
#define BEAM_MARGIN 0x1p-18f
// With COMMON_ORIGIN, only rays that share their origin make a beam, which takes less work.
#ifndef COMMON_ORIGIN
#define COMMON_ORIGIN 0
#endif
// Rays whose slopes differ by more than this fraction do not make a beam.
#define BEAM_MAX_SPREAD 0.0625f

// A ray as a beam sees it.
typedef struct {
    float scale;  // its depth is its t times this
    int limit;    // the bits of the depth beyond which it has nothing to find, or -1 if it has ended
} RayDepth;

INLINE void limit_depth(RayDepth* depth, float t) {
    depth->limit = as_int(t * depth->scale * (1 + BEAM_MARGIN));
}

// Rays that end, as those toward a lamp do, all end at depth 1. So their beam narrows as they converge.
INLINE void start_depth(RayDepth* depth, Ray ray) {
    const float size = max_component(fabs(ray.direction));
    const float reach = size * ray.t_max;
    depth->scale = COMMON_ORIGIN == 0 && reach > 1e-12f && reach < 1e12f ? reciprocal(ray.t_max) : size;
    limit_depth(depth, ray.t_max);
    if (!has_length(ray)) depth->limit = -1;
}

// How far a ray moves in a unit of depth.
INLINE float3 slope_of(Ray ray, RayDepth depth) {
    return ray.direction * reciprocal(depth.scale);
}

// At depth s, every ray is within width + s * growth of origin + s * slope, along each axis. That holds up to the
// farthest end of a ray. Each float4 is one axis.
typedef struct {
    float4 shape[3];     // the origin, the slope, the width and the growth
    float4 slabs[3];     // for `intersect_beam_box`
    float deviation[4];  // the maximum difference between a ray's slope and the beam's
    RayRecord lead;      // the origin and slope of one of the rays, which the others are measured from
} Beam;

// The bounds of values that include 0. Among floats' bits, the signed maximum is that of the greatest value. The
// unsigned maximum is that of the least, if any is negative. A NaN wins one of the two.
typedef struct {
    uint3 low;
    int3 high;
} BoundsAboutZero;

INLINE void include_value(BoundsAboutZero* bounds, float3 value, bool is_first) {
    bounds->low = is_first ? as_uint3(value) : max(bounds->low, as_uint3(value));
    bounds->high = is_first ? as_int3(value) : max(bounds->high, as_int3(value));
}

// The middle and the half width of all the lanes' bounds, along the axis that this lane asks for.
INLINE float2 reduce_bounds(SubgroupScratch scratch, const BoundsAboutZero* bounds, uint axis) {
    const uint low_x = subgroup_max_unsigned(scratch, bounds->low.x);
    const uint low_y = subgroup_max_unsigned(scratch, bounds->low.y);
    const uint low_z = subgroup_max_unsigned(scratch, bounds->low.z);
    const int high_x = subgroup_max(scratch, bounds->high.x);
    const int high_y = subgroup_max(scratch, bounds->high.y);
    const int high_z = subgroup_max(scratch, bounds->high.z);
    const float low = as_float(min(as_int(axis == 0 ? low_x : axis == 1 ? low_y : low_z), 0));
    const float high = 0.5f * as_float(axis == 0 ? high_x : axis == 1 ? high_y : high_z);
    return (float2)(mul_add(low, 0.5f, high), mul_add(low, -0.5f, high));
}

// Prepares one axis of the beam's shape for slab tests. The beam's leading side reaches the plane at p at depth p * x +
// y, and its trailing side at p * z + w. If the trailing side moves the other way, the beam never leaves a slab.
INLINE float4 slabs_of_axis(float origin, float slope, float growth, float min_slope) {
    const float trailing = fabs(slope) - growth;
    const float inv_leading = copysign(reciprocal(fmax(fabs(slope) + growth, min_slope)), slope);
    const float inv_trailing = trailing > min_slope ? copysign(reciprocal(trailing), slope) : 0;
    return (float4)(inv_leading, -origin * inv_leading, inv_trailing,
                    trailing > min_slope ? -origin * inv_trailing : INFINITY);
}

// The bits of the depths at which the beam enters and leaves a slab, whose extent includes the beam's width. The
// absolute value makes a beam that spreads both ways enter slabs on either side. Any other misses those behind it.
INLINE int2 intersect_beam_slab(float4 slabs, float center, float extent) {
    return (int2)(as_int(mul_add(-extent, fabs(slabs.x), fabs(mul_add(center, slabs.x, slabs.y)))),
                  as_int(mul_add(extent, fabs(slabs.z), mul_add(center, slabs.z, slabs.w))));
}

// The same for a box, no deeper than `limit`.
INLINE int2 intersect_beam_box(const float4* slabs, float3 center, float3 extent, int limit) {
    const int2 x = intersect_beam_slab(slabs[0], center.x, extent.x);
    const int2 y = intersect_beam_slab(slabs[1], center.y, extent.y);
    const int2 z = intersect_beam_slab(slabs[2], center.z, extent.z);
    return (int2)(max(max(max(x.x, y.x), z.x), 0), min(min(min(x.y, y.y), z.y), limit));
}

// A camera's rays are coherent even where they have no length, so it is quickest to bound them all.
INLINE bool is_bounded(RayDepth depth) {
    return COMMON_ORIGIN != 0 || depth.limit >= 0;
}

// Bounds the sub-group's rays, and says whether they make a narrow beam. `limit` is the maximum of theirs.
INLINE bool bound_rays(SubgroupScratch scratch, const Ray* rays, const RayDepth* depths, int limit, local Beam* beam) {
    bool leads = SUBGROUP_LANE == 0;
    if (COMMON_ORIGIN == 0) {
        const Vote bounded = subgroup_vote(scratch, is_bounded(depths[0]));
        if (bounded.count == 0) return false;
        leads = is_bounded(depths[0]) & (bounded.rank == 0);
    }
    const float3 first_slope = slope_of(rays[0], depths[0]);
    if (leads) {
        beam->lead.origin = with_w(rays[0].origin, 0);
        beam->lead.direction = with_w(first_slope, 0);
    }
    subgroup_barrier();
    const float3 lead_origin = beam->lead.origin.xyz;
    const float3 lead_slope = beam->lead.direction.xyz;

    // The beam is the hull of two boxes: that of the origins, and that of the points at the limit, scaled to slopes.
    const float inv_limit = COMMON_ORIGIN ? 0 : reciprocal(as_float(limit));
    BoundsAboutZero origins;
    BoundsAboutZero ends;
    bool fails = false;
    FOR_EACH_RAY (i) {
        const Ray ray = rays[i];
        const float3 start = is_bounded(depths[i]) ? ray.origin - lead_origin : (float3)(0);
        const float3 slope =
            is_bounded(depths[i]) ? (i == 0 ? first_slope : slope_of(ray, depths[i])) - lead_slope : (float3)(0);
        include_value(&origins, start, i == 0);
        include_value(&ends, COMMON_ORIGIN ? slope : along(slope, start, inv_limit), i == 0);
        if (COMMON_ORIGIN)
            fails |=
                (ray.origin.x != lead_origin.x) | (ray.origin.y != lead_origin.y) | (ray.origin.z != lead_origin.z);
    }

    // From here on, each of the first three lanes takes an axis.
    const uint axis = min(SUBGROUP_LANE, 2U);
    const float2 start = COMMON_ORIGIN ? (float2)(0) : reduce_bounds(scratch, &origins, axis);
    const float2 end = reduce_bounds(scratch, &ends, axis);
    const float size = COMMON_ORIGIN ? 1 : max_component(fabs(lead_slope));
    float origin = ((local const float*)&beam->lead.origin)[axis];
    float slope = ((local const float*)&beam->lead.direction)[axis] + end.x;
    float width = BEAM_MARGIN * max_component(fabs(lead_origin));
    float growth = mul_add(size, BEAM_MARGIN, end.y);
    float deviation = growth;
    if (COMMON_ORIGIN == 0) {
        origin += start.x;
        slope = mul_add(-start.x, inv_limit, slope);
        width = mul_add(start.y, 1 + BEAM_MARGIN, width);
        deviation = mul_add(start.y, inv_limit, growth);
        growth = mul_add(-start.y, inv_limit, growth);
    }
    if (SUBGROUP_LANE < 3) {
        beam->shape[axis] = (float4)(origin, slope, width, growth);
        beam->slabs[axis] = slabs_of_axis(origin, slope, growth, ROUNDOFF * size);
        beam->deviation[axis] = deviation;
    }
    // Within these limits no depth is NaN, and no width makes up for the negative extent of an absent child.
    fails |= !(deviation < BEAM_MAX_SPREAD * size) | !(fabs(origin) + width < 1e15f);
    return !subgroup_any(scratch, fails);
}
