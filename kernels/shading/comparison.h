// Transmittance with and without the objects that a study excludes.
#include "kernels/shading/transmittance.h"

#define EXCLUSION_PARAMETERS global const uint *restrict excluded, uint excluded_words

INLINE Scene scene_without(const Scene* scene, EXCLUSION_PARAMETERS) {
    Scene reduced = *scene;
    reduced.excluded = excluded;
    reduced.excluded_words = excluded_words;
    return reduced;
}

// Returns the mean transmittance with the excluded objects in x, and without them in y. For most rays one traversal
// gives both.
INLINE float2 compare_transmittance(const Scene* without, const Tree* tree, Stack stack, Ray ray) {
    Scene scene = *without;
    scene.excluded_words = 0;
    float2 transmittances = 0;
    for (bool is_first = true;; is_first = false) {
        const ShadowQuery query = {0};
        const TransmittanceResult result = trace_transmittance(&scene, tree, stack, ray, (Media)(0), query);
        transmittances.y = mean_channel(result.transmittance);
        if (!is_first) return transmittances;
        transmittances.x = transmittances.y;
        if (!EXCLUDES_OBJECTS) return transmittances;
        const Hit blocker = result.blocker;
        const bool may_differ =
            result.crossings > 0 ||
            (blocker.primitive >= 0 && is_excluded(without, part_of(without, blocker), blocker.instance));
        if (!may_differ) return transmittances;
        scene.excluded_words = without->excluded_words;
    }
}
