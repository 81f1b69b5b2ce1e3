// From a hit to a point on a surface, and from there to an origin for the next ray that avoids self-intersection.
// docs/architecture.md derives the error bounds.
#include "kernels/common/scene.h"
#include "kernels/traversal/intersect.h"

typedef struct {
    float3 position;
    float3 normal;          // geometric, of unit length, on the side that the ray came from
    float3 shading_normal;  // interpolated, on the same side
    bool is_back;
    // How far a ray must start from `position` along the normal, so that rounding cannot put it under the surface.
    float normal_offset;
    // An offset along the surface that keeps a ray's origin on this side of any face that shares an edge with it.
    float3 edge_offset;
    // The offset from the flat triangle up to the smooth surface that its normals describe, which avoids the shadow
    // terminator artefact; and the sine of those normals' largest tilt.
    float3 terminator_offset;
    float tilt;
    uint4 corners;  // w is the part
    float2 barycentrics;
    float3 edge1;  // the edges from the first corner; zero on a sphere
    float3 edge2;
} Surface;

INLINE Surface sphere_surface(const Scene* scene, Ray ray, Hit hit) {
    const float4 sphere = sphere_of(scene, hit.primitive);
    const float3 outward = unit_or(along(ray.origin - sphere.xyz, ray.direction, hit.t), -unit(ray.direction));
    // A ray that starts outside hits the outside, even where it only grazes and the normal's sign is in doubt.
    const float3 to_center = along(sphere.xyz - ray.origin, ray.direction, -ray.t_min);
    Surface surface = {0};
    surface.is_back = dot3(outward, ray.direction) > 0 && dot3(to_center, to_center) < 2 * square(sphere.w);
    surface.position = along(sphere.xyz, outward, sphere.w);
    surface.normal = surface.shading_normal = surface.is_back ? -outward : outward;
    surface.normal_offset = ROUNDOFF * (12 * sphere.w + 3 * dot3(fabs(outward), fabs(surface.position)));
    surface.corners = scene->primitives[hit.primitive];
    return surface;
}

// What all the hits on one triangle have in common.
typedef struct {
    uint4 corners;
    float3 a, b, c;
    float3 area_normal;
    float3 front;  // of unit length, or zero if the triangle has no plane
    bool is_smooth;
    float3 normals[3];  // of its vertices, on the side of `front`
} Facet;

INLINE void find_facet(const Scene* scene, Hit hit, Facet* facet) {
    facet->corners = triangle_of(scene, hit.primitive, hit.instance);
    float4 vertices[] = {scene->vertices[facet->corners.x], scene->vertices[facet->corners.y],
                         scene->vertices[facet->corners.z]};
    to_world_space(scene, hit.instance, vertices, 3);
    const float4 a = vertices[0];
    const float4 b = vertices[1];
    const float4 c = vertices[2];
    facet->a = a.xyz;
    facet->b = b.xyz;
    facet->c = c.xyz;
    const float3 ab = b.xyz - a.xyz;
    const float3 ac = c.xyz - a.xyz;
    facet->area_normal = cross3(ab, ac);
    const float3 front = facet->front = unit_or(facet->area_normal, 0);

    facet->is_smooth = as_uint(a.w) != NO_NORMAL;
    if (!facet->is_smooth) return;
    const float3 na = vertex_normal(scene, hit.instance, a, front);
    const float3 nb = vertex_normal(scene, hit.instance, b, front);
    const float3 nc = vertex_normal(scene, hit.instance, c, front);
    // Normals are flipped to the front, whichever way the file has them and the triangle is wound.
    const float side = dot3(na + nb + nc, front) < 0 ? -1 : 1;
    facet->normals[0] = side * na;
    facet->normals[1] = side * nb;
    facet->normals[2] = side * nc;
}

// The weights of the triangle's corners, with the sign that turns its normals to the ray's side.
INLINE float3 signed_weights(const Surface* surface) {
    const float2 uv = surface->barycentrics;
    return (float3)(1 - uv.x - uv.y, uv.x, uv.y) * (surface->is_back ? -1.0f : 1.0f);
}

// Bounds the error in the height above the triangle's plane of a point that lies `span` from a vertex, here and in the
// next intersection. The cap is for slivers, whose normal is all error.
INLINE float plane_error(float3 tilt_error, float3 span) {
    return fmin(18 * ROUNDOFF * fabs(dot3(tilt_error, span)), 0x1p-6f * max_component(span));
}

// The maximum distance from a one-sided face to the face that is its back. An instance's transform stretches that, and
// rounds each side's vertices three times.
INLINE float back_face_gap(const Scene* scene, const Surface* surface, int instance, float3 span) {
    const float stored = scene->parts[surface->corners.w].gap;
    if (!is_instanced(instance)) return stored;
    global const Instance* record = instance_of(scene, instance);
    const float3 translation = (float3)(record->to_world[0].w, record->to_world[1].w, record->to_world[2].w);
    const float3 magnitude = fabs(scene->vertices[surface->corners.x].xyz);
    const float3 terms = transform_by_rows(fabs(record->to_world[0].xyz), fabs(record->to_world[1].xyz),
                                           fabs(record->to_world[2].xyz), magnitude);
    return stored * record->stretch +
           6 * ROUNDOFF * dot3(fabs(surface->normal), fabs(translation) + terms + 4 * max_component(span));
}

// The unit normal on the triangle's front. One that has no plane faces the ray.
INLINE float3 front_of(const Facet* facet, Ray ray) {
    return dot3(facet->front, facet->front) > 0 ? facet->front : -unit(ray.direction);
}

// It lacks the offsets and the tilt, which `add_offsets` adds.
INLINE Surface triangle_surface(Ray ray, Hit hit, const Facet* facet) {
    Surface surface = {0};
    surface.corners = facet->corners;
    surface.edge1 = facet->b - facet->a;
    surface.edge2 = facet->c - facet->a;
    surface.barycentrics = (float2)(hit.u, hit.v);

    const float3 front = front_of(facet, ray);
    surface.is_back = dot3(facet->area_normal, ray.direction) > 0;
    surface.normal = surface.shading_normal = surface.is_back ? -front : front;

    // The point comes from the ray, which is exact for small things near a huge triangle, and is then put on the plane.
    const float3 hit_point = along(ray.origin, ray.direction, hit.t);
    surface.position = along(hit_point, front, -dot3(front, hit_point - facet->a));
    if (facet->is_smooth) {
        const float3 w = signed_weights(&surface);
        const float3* normals = facet->normals;
        surface.shading_normal = unit_or(w.x * normals[0] + w.y * normals[1] + w.z * normals[2], surface.normal);
    }
    return surface;
}

// Lifts the point up to each vertex's tangent plane that it lies below (Hanika, "Hacking the Shadow Terminator", 2021).
INLINE void add_terminator_offset(const Facet* facet, Surface* surface) {
    const float3* normals = facet->normals;
    const float3 p = surface->position;
    const float3 depths =
        (float3)(dot3(facet->a - p, normals[0]), dot3(facet->b - p, normals[1]), dot3(facet->c - p, normals[2]));
    const float3 lifts = signed_weights(surface) * fmax(surface->is_back ? -depths : depths, 0.0f);
    surface->terminator_offset = lifts.x * normals[0] + lifts.y * normals[1] + lifts.z * normals[2];
    const float3 cosines = transform_by_rows(normals[0], normals[1], normals[2], facet->front);
    surface->tilt = sqrt(saturate(1 - square(saturate(min_component(cosines)))));
}

// Completes a triangle's surface for rays that leave it.
INLINE void add_offsets(const Scene* scene, Ray ray, Hit hit, const Facet* facet, Surface* surface) {
    const float3 a = facet->a;
    const float3 ab = surface->edge1;
    const float3 ac = surface->edge2;
    const float3 front = front_of(facet, ray);
    const float3 from_a = along(ray.origin, ray.direction, hit.t) - a;
    const float3 span = fmax(fmax(fabs(ab), fabs(ac)), fabs(from_a));
    const float point_error =
        ROUNDOFF * (4 * dot3(fabs(front), fabs(surface->position)) + 16 * fabs(dot3(front, from_a)));
    const float3 tilt_error =
        (fabs(ab.yzx * ac.zxy) + fabs(ab.zxy * ac.yzx)) * (1 / dot3(facet->area_normal, facet->front));

    // Which face a ray hits near an edge is uncertain by a few roundings of the coordinates and of the triangle's size.
    // The second term is kept far below a pixel, so that it cannot show.
    const float distance = hit.t * length3(ray.direction);
    const float thickness = plane_error(tilt_error, span) + point_error;
    const float uncertainty =
        2 * ROUNDOFF * max_component(fabs(surface->position)) +
        fmin(32 * ROUNDOFF * (distance + max_component(span)) + 2 * thickness, 0x1p-13f * distance);
    const float3 inward = unit_or(a + (ab + ac) * (1.0f / 3) - surface->position, 0);
    const float3 nudge = uncertainty * (inward - unit(ray.direction));
    surface->edge_offset = along(nudge, front, -dot3(nudge, front));

    // The nudge is projected into the plane with an error of its own. Near a coordinate plane all else is almost exact,
    // and that error is the largest.
    surface->normal_offset = plane_error(tilt_error, span + fabs(nudge) + fabs(surface->edge_offset)) + point_error;
    // The face that is this one's back has the same error again.
    if (HAS_ONE_SIDED != 0 && (flags_of(scene, surface->corners.w, hit.instance) & PART_IS_ONE_SIDED) != 0)
        surface->normal_offset = 2 * surface->normal_offset + back_face_gap(scene, surface, hit.instance, span);

    if (facet->is_smooth) add_terminator_offset(facet, surface);
}

// The surface at a hit, which must not be a miss.
INLINE Surface surface_at(const Scene* scene, Ray ray, Hit hit) {
    if (is_sphere(scene, hit.primitive)) return sphere_surface(scene, ray, hit);
    Facet facet;
    find_facet(scene, hit, &facet);
    Surface surface = triangle_surface(ray, hit, &facet);
    add_offsets(scene, ray, hit, &facet, &surface);
    return surface;
}

// From the surface's position to the origin of a ray toward a light in that unit direction. Only a light so low that
// the facets would shadow each other moves the origin up to the smooth surface, so other shadows stay exact.
INLINE float3 ray_origin_offset(const Surface* surface, float3 direction) {
    const float grazing_weight =
        surface->tilt > 0 ? saturate(2 - 2 * dot3(surface->normal, direction) / surface->tilt) : 0;
    return surface->edge_offset + surface->normal_offset * surface->normal +
           grazing_weight * surface->terminator_offset;
}
