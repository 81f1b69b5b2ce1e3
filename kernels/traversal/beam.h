// A beam is a convex bound on rays that run close together. docs/architecture.md derives its margins.
#include "kernels/common/bvh_types.h"
#include "kernels/traversal/intersect.h"
#include "kernels/traversal/team.h"

// A share of the coordinates, and an amount of slope.
#define BEAM_MARGIN 0x1p-18f
#ifndef FANS
#define FANS 0
#endif
// Rays whose slopes differ by more do not make a beam.
#define BEAM_WIDEST_ANGLE 0.125f

// Depth is measured along the axis that the rays mostly follow, from the hindmost origin.
typedef struct {
    float3 axis;
    float start;
} Depths;

INLINE float depth_at(Depths depths, Ray ray, float t) {
    return fma(t, dot3(ray.direction, depths.axis), dot3(ray.origin, depths.axis) - depths.start);
}

// With its coordinates multiplied by `flip`, the point of any ray at depth s lies in the box from low + s * low_slope
// to high + s * high_slope. That holds up to the farthest end of a ray.
typedef struct {
    Depths depths;
    float3 flip;
    float3 low, high;
    float3 low_slope, high_slope;
    float3 drift;  // the most by which a ray's slope differs from the beam's middle one
    float end;
} Beam;

INLINE bool has_length(Ray ray) {
    return ray.t_max > ray.t_min;
}

// The bits of the depth beyond which a ray has nothing to find, or -1 if it has ended.
INLINE int limit_of(Depths depths, Ray ray, Hit best, bool any_hit) {
    if (!has_length(ray) || (any_hit && best.primitive >= 0)) return -1;
    return as_int(depth_at(depths, ray, best.t) * (1 + BEAM_MARGIN));
}

// Also if its direction is not finite. No other ray has a slope above 2.
INLINE bool strays(const Beam* beam, Ray ray) {
    return !(2 * dot3(ray.direction, beam->depths.axis) > largest(fabs(ray.direction)));
}

INLINE float3 slope_of(const Beam* beam, Ray ray) {
    return ray.direction * reciprocal(dot3(ray.direction, beam->depths.axis)) * beam->flip;
}

INLINE void set_slopes(local Team* team, float3 low, float3 high, Beam* beam) {
    beam->low_slope = team_least3(team, low) - BEAM_MARGIN;
    beam->high_slope = BEAM_MARGIN - team_least3(team, -high);
    beam->drift = 0.5f * (beam->high_slope - beam->low_slope);
}

// Each of the next two completes a beam that has its axis, and says whether it could.

// For rays that all start at `origin`.
INLINE bool bound_fan(local Team* team, const Ray* rays, float3 origin, Beam* beam) {
    const float margin = BEAM_MARGIN * largest(fabs(origin));
    bool fails = !(margin < INFINITY);
    float3 low = INFINITY;
    float3 high = -INFINITY;
    float end = 0;
    FOR_EACH_RAY (i) {
        const Ray ray = rays[i];
        if (!has_length(ray)) continue;
        fails |=
            (ray.origin.x != origin.x) | (ray.origin.y != origin.y) | (ray.origin.z != origin.z) | strays(beam, ray);
        low = fmin(low, slope_of(beam, ray));
        high = fmax(high, slope_of(beam, ray));
        end = fmax(end, dot3(ray.direction, beam->depths.axis) * ray.t_max);
    }
    beam->depths.start = dot3(origin, beam->depths.axis);
    beam->low = origin * beam->flip - margin;
    beam->high = origin * beam->flip + margin;
    beam->end = as_float(team_max(team, as_int(end))) * (1 + BEAM_MARGIN);
    set_slopes(team, low, high, beam);
    return team_lanes_where(team, fails) == 0;
}

// Where a ray, drawn backward, is at depth 0. Its margin is in w.
INLINE float4 start_of(const Beam* beam, Ray ray) {
    const float lag = depth_at(beam->depths, ray, 0);
    return with_w(along(ray.origin * beam->flip, slope_of(beam, ray), -lag),
                  BEAM_MARGIN * (largest(fabs(ray.origin)) + lag));
}

// For any rays: they may spread, run side by side, or close in on a lamp.
INLINE bool bound_bundle(local Team* team, const Ray* rays, Beam* beam) {
    float start = INFINITY;
    bool fails = false;
    FOR_EACH_RAY (i) {
        if (!has_length(rays[i])) continue;
        const float depth = dot3(rays[i].origin, beam->depths.axis);
        start = fmin(start, depth);
        // The depth is not finite if any coordinate is not.
        fails |= strays(beam, rays[i]) | !(fabs(depth) < INFINITY);
    }
    beam->depths.start = team_least(team, start);

    float3 low = INFINITY;
    float3 high = -INFINITY;
    float end = 0;
    FOR_EACH_RAY (i) {
        if (!has_length(rays[i])) continue;
        const float4 own = start_of(beam, rays[i]);
        low = fmin(low, own.xyz - own.w);
        high = fmax(high, own.xyz + own.w);
        end = fmax(end, depth_at(beam->depths, rays[i], rays[i].t_max));
    }
    beam->low = team_least3(team, low);
    beam->high = -team_least3(team, -high);
    beam->end = as_float(team_max(team, as_int(end))) * (1 + BEAM_MARGIN);

    // A ray that starts well inside the beam may lean outward by as much as it has room for until the end.
    const float per_depth = reciprocal(beam->end * (1 + BEAM_MARGIN));
    low = INFINITY;
    high = -INFINITY;
    FOR_EACH_RAY (i) {
        if (!has_length(rays[i])) continue;
        const float4 own = start_of(beam, rays[i]);
        low = fmin(low, along(slope_of(beam, rays[i]), own.xyz - own.w - beam->low, per_depth));
        high = fmax(high, along(slope_of(beam, rays[i]), own.xyz + own.w - beam->high, per_depth));
    }
    set_slopes(team, low, high, beam);
    beam->drift = along(beam->drift, beam->high - beam->low, per_depth);
    return team_lanes_where(team, fails) == 0;
}

// Bounds all the team's rays that have a length, and says whether they make a narrow beam. With FANS, only rays from
// one point do, which takes less work.
INLINE bool bound_rays(local Team* team, const Ray* rays, Beam* beam) {
    Ray lead = rays[0];
    FOR_EACH_RAY (i) {
        if (!has_length(lead)) lead = rays[i];
    }
    const uint live = team_lanes_where(team, has_length(lead));
    if (live == 0) return false;
    team_share(team, live, &lead.origin, &lead.direction);
    const float3 size = fabs(lead.direction);
    const bool x_leads = size.x > size.y && size.x > size.z;
    const bool y_leads = !x_leads && size.y > size.z;
    beam->flip = copysign((float3)(1), lead.direction);
    beam->depths.axis =
        (float3)(x_leads ? beam->flip.x : 0, y_leads ? beam->flip.y : 0, x_leads || y_leads ? 0 : beam->flip.z);
    const bool is_bound = FANS ? bound_fan(team, rays, lead.origin, beam) : bound_bundle(team, rays, beam);
    return is_bound && beam->drift.x + beam->drift.y + beam->drift.z < BEAM_WIDEST_ANGLE;
}

// A beam as box tests want it. Its high side reaches the flipped plane x = p at depth p * per_high.x + high_start.x,
// and likewise its low side.
typedef struct {
    float4 per_high, high_start;
    float4 per_low, low_start;  // the w of the first three are `flip`
} BeamSlabs;

INLINE BeamSlabs slabs_of_beam(const Beam* beam) {
    // A slope near 0 is moved outward.
    const float flat = 0x1p-24f;
    const float3 high = fmax(beam->high_slope, flat);
    const float3 low = select(beam->low_slope, (float3)(-flat), fabs(beam->low_slope) < flat);
    const float3 per_high = (float3)(reciprocal(high.x), reciprocal(high.y), reciprocal(high.z));
    const float3 per_low = (float3)(reciprocal(low.x), reciprocal(low.y), reciprocal(low.z));
    const BeamSlabs slabs = {with_w(per_high, beam->flip.x), with_w(-beam->high * per_high, beam->flip.y),
                             with_w(per_low, beam->flip.z), with_w(-beam->low * per_low, 0)};
    return slabs;
}
