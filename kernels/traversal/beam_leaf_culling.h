// Culls leaves against a beam and its rays. Each leaf is projected along the beam and bounded by two strips (2D slabs),
// which act as separating axes and rule out most beams and rays that would miss it.
#include "kernels/common/scene.h"
#include "kernels/traversal/beam.h"

// The beam's cross-section: the plane that `shear_of` gives for the ray along the beam's middle.
typedef struct {
    float3 origin;
    Shear shear;
    float2 width, growth, deviation;  // as in `Beam`
} BeamSection;

INLINE float2 apply_shear(Shear shear, float3 vector) {
    return (float2)(dot3(vector, shear.x), dot3(vector, shear.y));
}

INLINE BeamSection section_of_beam(local const Beam* beam) {
    const float4 x = beam->shape[0];
    const float4 y = beam->shape[1];
    const float4 z = beam->shape[2];
    const Shear shear = shear_of((float3)(x.y, y.y, z.y));
    const Shear size = {fabs(shear.x), fabs(shear.y)};
    const BeamSection section = {
        (float3)(x.x, y.x, z.x), shear, apply_shear(size, (float3)(x.z, y.z, z.z)),
        apply_shear(size, (float3)(x.w, y.w, z.w)),
        apply_shear(size, (float3)(beam->deviation[0], beam->deviation[1], beam->deviation[2]))};
    return section;
}

INLINE float dot2(float2 a, float2 b) {
    return mul_add(a.x, b.x, a.y * b.y);
}

// A leaf, projected along the beam onto its cross-section.
typedef struct {
    float2 corners[4];
    float2 beam;           // the beam's half widths at the leaf
    float2 ray_deviation;  // how far a ray can be, anywhere in the leaf's box, from where it is at the middle depth
} ProjectedLeaf;

// The beam is in the leaf's box from depth `in` to `out`.
INLINE ProjectedLeaf project_leaf(const BeamSection* section, const Leaf* leaf, float in, float out) {
    ProjectedLeaf projected;
    float3 max_offset = 0;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        const bool is_absent = i == 3 && as_int(leaf->corners[3].w) < 0;
        const float3 relative = (is_absent ? leaf->corners[2] : leaf->corners[i]).xyz - section->origin;
        projected.corners[i] = apply_shear(section->shear, relative);
        max_offset = i == 0 ? fabs(relative) : fmax(max_offset, fabs(relative));
    }
    const float margin = BEAM_MARGIN * (max_component(max_offset) + section->width.x + section->width.y);
    projected.beam = section->width + fmax(section->growth * in, section->growth * out) + margin;
    projected.ray_deviation = mul_add(section->deviation, (float2)(0.5f * (out - in)), (float2)(margin));
    return projected;
}

// The strip along `edge` that bounds a projected leaf: its normal in xy, and its centre and half width along that
// normal in zw.
INLINE float4 strip_along(const ProjectedLeaf* projected, float2 edge) {
    const float2 normal = (float2)(edge.y, -edge.x);
    const float a = dot2(normal, projected->corners[0]);
    const float b = dot2(normal, projected->corners[1]);
    const float c = dot2(normal, projected->corners[2]);
    const float d = dot2(normal, projected->corners[3]);
    const float low = fmin(fmin(a, b), fmin(c, d));
    const float high = fmax(fmax(a, b), fmax(c, d));
    return (float4)(normal.x, normal.y, 0.5f * (low + high), 0.5f * (high - low));
}

INLINE bool strip_culls_beam(const ProjectedLeaf* projected, float4 strip) {
    return fabs(strip.z) > strip.w + dot2(fabs(strip.xy), projected->beam);
}

// Widens a strip for single rays, and scales it to a half width of 1.
INLINE float3 strip_for_rays(const ProjectedLeaf* projected, float4 strip) {
    return strip.xyz * reciprocal(strip.w + dot2(fabs(strip.xy), projected->ray_deviation) + 1e-30f);
}

// A leaf's two strips, as rays test them.
typedef struct {
    float4 normals;  // the first strip's in xy, and the second's in zw
    float2 centers;
    float depth;  // the leaf's middle depth. With COMMON_ORIGIN the normals are multiplied by it already
} LeafStrips;

// Returns whether the beam may hit the leaf.
INLINE bool find_strips(const BeamSection* section, const Leaf* leaf, float in, float out, LeafStrips* strips) {
    const ProjectedLeaf projected = project_leaf(section, leaf, in, out);
    const float2* corners = projected.corners;
    const float2 fourth_side = as_int(leaf->corners[3].w) < 0 ? (float2)(0) : corners[3] - corners[1];
    // A sphere gets strips that hold everything.
    const bool is_round = HAS_SPHERES && (as_uint(leaf->corners[2].w) & LEAF_IS_SPHERE) != 0;
    const float4 first =
        is_round ? (float4)(0) : strip_along(&projected, corners[1] - corners[0] + (corners[3] - corners[2]));
    const float4 second = is_round ? (float4)(0) : strip_along(&projected, corners[2] - corners[0] + fourth_side);
    const float3 a = strip_for_rays(&projected, first);
    const float3 b = strip_for_rays(&projected, second);
    strips->depth = 0.5f * (in + out);
    strips->normals = (float4)(a.x, a.y, b.x, b.y) * (COMMON_ORIGIN ? strips->depth : 1);
    strips->centers = (float2)(a.z, b.z);
    return !strip_culls_beam(&projected, first) && !strip_culls_beam(&projected, second);
}

// A ray in the beam's section.
typedef struct {
    float2 start;
    float2 slope;
} ProjectedRay;

INLINE void project_ray(const BeamSection* section, Ray ray, RayDepth depth, ProjectedRay* projected) {
    projected->start = apply_shear(section->shear, ray.origin - section->origin);
    projected->slope = apply_shear(section->shear, slope_of(ray, depth));
}

INLINE bool strips_hold_ray(const LeafStrips* strips, ProjectedRay ray) {
    const float2 point = COMMON_ORIGIN ? ray.slope : mul_add(ray.slope, (float2)(strips->depth), ray.start);
    const float first = mul_add(strips->normals.x, point.x, mul_add(strips->normals.y, point.y, -strips->centers.x));
    const float second = mul_add(strips->normals.z, point.x, mul_add(strips->normals.w, point.y, -strips->centers.y));
    const bool is_in_first = !(fabs(first) > 1);
    const bool is_in_second = !(fabs(second) > 1);
    return is_in_first & is_in_second;
}
