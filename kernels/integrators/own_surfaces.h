// The surfaces that a work-item's pixels see. A CPU's packet reads each triangle once, however many of its pixels see
// it. It takes each stage in a loop of its own, in which the processor overlaps the work on several pixels.
#include "kernels/shading/ground_plane.h"
#include "kernels/traversal/item_rays.h"

#if IS_CPU_BATCH

typedef struct {
    Facet facets[RAYS_PER_ITEM];
    uint first[RAYS_PER_ITEM];  // the first pixel with the same triangle, which is where its facet is
} OwnFacets;

INLINE bool is_triangle(const Scene* scene, int primitive) {
    return (uint)primitive < scene->counts.triangles;
}

INLINE void find_facets(const Scene* scene, const Hit* hits, OwnFacets* own) {
    int primitives[RAYS_PER_ITEM];
    int instances[RAYS_PER_ITEM];
    FOR_EACH_RAY (i) {
        primitives[i] = hits[i].primitive;
        instances[i] = hits[i].instance;
    }
    uint wanted = 0;
    ACROSS_LANES(i) {
        uint first = i;
#pragma unroll
        for (int other = RAYS_PER_ITEM - 1; other >= 0; --other) {
            const bool is_same_instance = TWO_LEVEL ? instances[i] == instances[other] : true;
            first = ((primitives[i] == primitives[other]) & is_same_instance) ? other : first;
        }
        own->first[i] = first;
        wanted |= (uint)((first == i) & is_triangle(scene, primitives[i])) << i;
    }
    while (wanted != 0) {
        const uint i = pop_lowest_bit(&wanted);
        find_facet(scene, hits[i], own->facets + i);
    }
}

// Finds the surface of each hit that is not a miss. Rays may leave it only after `complete_surfaces`.
INLINE void find_surfaces(const Scene* scene, const Frame* frame, const Ray* rays, const Hit* hits, OwnFacets* own,
                          Surface* surfaces) {
    find_facets(scene, hits, own);
    FOR_EACH_RAY (i) {
        if (hits[i].primitive < 0) continue;
        surfaces[i] = hits[i].primitive == GROUND ? ground_surface(frame, rays[i], hits[i])
                      : is_sphere(scene, hits[i].primitive)
                          ? sphere_surface(scene, rays[i], hits[i])
                          : triangle_surface(rays[i], hits[i], own->facets + own->first[i]);
        apply_fixed_bias(frame, rays[i], hits[i], surfaces + i);
    }
}

// `pixels` has a bit for each surface to complete.
INLINE void complete_surfaces(const Scene* scene, const Frame* frame, const Ray* rays, const Hit* hits,
                              const OwnFacets* own, uint pixels, Surface* surfaces) {
    while (pixels != 0 && !(frame->fixed_bias >= 0)) {
        const uint i = pop_lowest_bit(&pixels);
        if (is_triangle(scene, hits[i].primitive))
            add_offsets(scene, rays[i], hits[i], own->facets + own->first[i], surfaces + i);
    }
}

#else

// A single pixel's surface is found whole. Keeping its facet for later would cost a GPU more registers than it has.
typedef int OwnFacets;

INLINE void find_surfaces(const Scene* scene, const Frame* frame, const Ray* rays, const Hit* hits, OwnFacets* own,
                          Surface* surfaces) {
    if (hits[0].primitive >= 0) surfaces[0] = surface_or_ground_at(scene, frame, rays[0], hits[0]);
}

INLINE void complete_surfaces(const Scene* scene, const Frame* frame, const Ray* rays, const Hit* hits,
                              const OwnFacets* own, uint pixels, Surface* surfaces) {}

#endif
