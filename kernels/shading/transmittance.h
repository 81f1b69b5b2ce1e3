// The transmittance along a shadow ray. The ray goes straight through glass and alpha-blended surfaces, and each of
// them attenuates it. The file that includes this defines ORDERED_TRANSPARENCY first.
#include "kernels/shading/glass.h"
#include "kernels/traversal/traverse.h"

// A ray counts as blocked behind more surfaces than this, or once its transmittance is this low.
#define MAX_CROSSINGS 256
#define MIN_TRANSMITTANCE 1e-4f

typedef struct {
    bool finds_closest;   // the closest blocker is wanted; otherwise any hit will do
    bool stops_at_glass;  // and passes only through the gaps of alpha-blended surfaces
    uint capacity;        // of `crossings`
    global CrossingRecord* crossings;
} ShadowQuery;

typedef struct {
    float3 transmittance;
    Hit blocker;  // a miss unless the transmittance is 0
    uint crossings;
} TransmittanceResult;

// Surfaces are taken in their order along the ray. An any-hit traversal would report a surface twice where a spatial
// split has cut it.
INLINE TransmittanceResult trace_transmittance(const Scene* scene, const Tree* tree, Stack stack, Ray ray, Media media,
                                               ShadowQuery query) {
    TransmittanceResult result = {(float3)(1), miss(), 0};
    float t_previous = 0;
    for (bool any_hit = !query.finds_closest;; any_hit = false) {
        TraversalLog visits = {0};
        const Hit hit = traverse_with_stack(stack, scene, tree, ray, PART_STOPS_LIGHT, any_hit, &visits);
        if (hit.primitive < 0) {
            result.transmittance *= attenuation(scene, media, ray.t_max - t_previous);
            return result;
        }
        float3 surface_transmittance = 0;
        if (is_glass(scene, part_of(scene, hit))) {
            if (any_hit) continue;
            const Surface surface = surface_at(scene, ray, hit);
            const MaterialParams params = material_at(scene, &surface, hit.primitive, 0);
            const Layers layers = layers_at(scene, &surface, hit.primitive, 0, media);
            const float3 through_glass =
                glass_transmittance(&params, &layers, fabs(dot3(surface.shading_normal, ray.direction)));
            const float coverage = coverage_at(scene, &surface, hit.primitive);
            surface_transmittance = attenuation(scene, media, hit.t - t_previous) *
                                    (1 - coverage + (query.stops_at_glass ? 0 : coverage) * through_glass);
            if (is_solid(&layers)) media = media_beyond(scene, media, surface.corners.w, surface.is_back);
        }
        result.transmittance *= surface_transmittance;
        if (!(max_component(result.transmittance) > MIN_TRANSMITTANCE) || result.crossings == MAX_CROSSINGS) {
            result.transmittance = 0;
            result.blocker = hit;
            return result;
        }
        pass_glass(&ray, hit.t);
        if (result.crossings < query.capacity) {
            query.crossings[result.crossings].hit = hit;
            query.crossings[result.crossings].transmittance = with_w(surface_transmittance, ray.t_min_glass);
        }
        ++result.crossings;
        t_previous = hit.t;
    }
}
