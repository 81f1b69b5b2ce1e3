// Culls leaves against a beam and its rays. Each leaf is projected along the beam and bounded by two strips (2D slabs),
// which act as separating axes and rule out most beams and rays that would miss it.
#include "kernels/common/scene.h"
#include "kernels/traversal/beam.h"

// The beam's cross-section: the plane that `shear_of` gives for the ray along the beam's middle.
typedef struct {
    float4 origin;  // w is where depth 0 lies along the axis
    float4 x, y;    // the shear's rows; w is the beam's `max_deviation` along each
    float4 widths;  // the half widths at depth 0 in xy, and their growth with depth in zw
    float4 axis;
} BeamSection;

INLINE BeamSection section_of_beam(const Beam* beam) {
    const Shear shear = shear_of((beam->low_slope + beam->high_slope) * beam->flip);
    const float3 x = fabs(shear.x);
    const float3 y = fabs(shear.y);
    const float3 width = 0.5f * (beam->high - beam->low);
    const float3 growth = 0.5f * (beam->high_slope - beam->low_slope);
    const BeamSection section = {
        with_w(0.5f * (beam->low + beam->high) * beam->flip, beam->depth_axis.start),
        with_w(shear.x, dot3(x, beam->max_deviation)), with_w(shear.y, dot3(y, beam->max_deviation)),
        (float4)(dot3(x, width), dot3(y, width), dot3(x, growth), dot3(y, growth)), with_w(beam->depth_axis.axis, 0)};
    return section;
}

INLINE float2 in_section(const BeamSection* section, float3 vector) {
    return (float2)(dot3(vector, section->x.xyz), dot3(vector, section->y.xyz));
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

INLINE ProjectedLeaf project_leaf(const BeamSection* section, const Scene* scene, global const Leaf* leaf, int instance,
                                  float in, float out) {
    const Leaf placed = placed_leaf(scene, leaf, instance);
    ProjectedLeaf projected;
    float3 max_offset = 0;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        const float4 corner = placed.corners[i];
        const bool is_absent = i == 3 && as_int(corner.w) < 0;
        const float3 relative = corner.xyz - section->origin.xyz;
        projected.corners[i] = is_absent ? projected.corners[2] : in_section(section, relative);
        max_offset = is_absent ? max_offset : fmax(max_offset, fabs(relative));
    }
    const float margin = BEAM_MARGIN * (max_component(max_offset) + section->widths.x + section->widths.y);
    projected.beam = section->widths.xy + fmax(section->widths.zw * in, section->widths.zw * out) + margin;
    projected.ray_deviation =
        mul_add((float2)(section->x.w, section->y.w), (float2)(0.5f * (out - in)), (float2)(margin));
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

// Widens a strip for single rays, and scales it so that `strip_culls_ray` compares with 1.
INLINE float3 strip_for_rays(const ProjectedLeaf* projected, float4 strip) {
    return strip.xyz * reciprocal(strip.w + dot2(fabs(strip.xy), projected->ray_deviation) + 1e-30f);
}

INLINE bool strip_culls_ray(float4 strip, float2 position) {
    return fabs(mul_add(strip.x, position.x, mul_add(strip.y, position.y, -strip.z))) > 1;
}
