// Shadow rays that carry a colour. They go straight through glass and blended surfaces, and each takes its share. The
// file that includes this defines LAYERED first.
#include "kernels/shading/glass.h"
#include "kernels/traversal/traverse.h"

// A ray counts as blocked behind more surfaces than this, or with less left of it.
#define MOST_CROSSINGS 256
#define LEAST_TRANSMITTANCE 1e-4f

typedef struct {
    bool finds_nearest;   // blocker, or else any will do
    bool stops_at_glass;  // and passes only the gaps of blended surfaces
    uint room;            // in `crossings`
    global CrossingRecord* crossings;
} ShadowQuery;

typedef struct {
    float3 transmittance;
    Hit blocker;  // a miss unless the transmittance is 0
    uint crossings;
} Passage;

// Surfaces are taken in their order along the ray. An any-hit traversal would meet one twice where the tree has split
// it.
INLINE Passage trace_transmittance(const Scene* scene, const Tree* tree, Stack stack, Ray ray, Media media,
                                   ShadowQuery query) {
    Passage passage = {(float3)(1), miss(), 0};
    float reached = 0;
    for (bool any_hit = !query.finds_nearest;; any_hit = false) {
        TraversalLog visits = {0};
        const Hit hit = traverse_on(stack, scene, tree, ray, PART_STOPS_LIGHT, any_hit, &visits);
        if (hit.primitive < 0) {
            passage.transmittance *= attenuation(scene, media, ray.t_max - reached);
            return passage;
        }
        float3 share = 0;
        if (is_glass(scene, part_of(scene, hit))) {
            if (any_hit) continue;
            const Surface surface = surface_at(scene, ray, hit);
            const MaterialParams params = material_at(scene, &surface, hit.primitive, 0);
            const Layers layers = layers_at(scene, &surface, hit.primitive, 0, media);
            const float3 through_glass =
                glass_transmittance(&params, &layers, fabs(dot3(surface.shading, ray.direction)));
            const float coverage = coverage_at(scene, &surface, hit.primitive);
            share = attenuation(scene, media, hit.t - reached) *
                    (1 - coverage + (query.stops_at_glass ? 0 : coverage) * through_glass);
            if (is_solid(&layers)) media = media_beyond(scene, media, surface.corners.w, surface.is_back);
        }
        passage.transmittance *= share;
        if (!(largest(passage.transmittance) > LEAST_TRANSMITTANCE) || passage.crossings == MOST_CROSSINGS) {
            passage.transmittance = 0;
            passage.blocker = hit;
            return passage;
        }
        pass_glass(&ray, hit.t);
        if (passage.crossings < query.room) {
            query.crossings[passage.crossings].hit = hit;
            query.crossings[passage.crossings].transmittance = with_w(share, ray.t_passed);
        }
        ++passage.crossings;
        reached = hit.t;
    }
}
