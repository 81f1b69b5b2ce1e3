// Shadow rays with and without the objects that a study leaves out.
#include "kernels/shading/transmittance.h"

#define LEFT_OUT_PARAMETERS global const uint *restrict left_out, uint left_out_words

INLINE Scene scene_without(const Scene* scene, LEFT_OUT_PARAMETERS) {
    Scene less = *scene;
    less.left_out = left_out;
    less.left_out_words = left_out_words;
    return less;
}

// The shares that get through with them, and without. Most rays tell both at once.
INLINE float2 compare_transmittance(const Scene* without, const Tree* tree, Stack stack, Ray ray) {
    Scene scene = *without;
    scene.left_out_words = 0;
    float2 shares = 0;
    for (bool is_first = true;; is_first = false) {
        const ShadowQuery query = {0};
        const Passage passage = trace_transmittance(&scene, tree, stack, ray, (Media)(0), query);
        shares.y = mean_channel(passage.transmittance);
        if (!is_first) return shares;
        shares.x = shares.y;
        if (!LEAVES_OUT) return shares;
        const Hit blocker = passage.blocker;
        const bool may_differ =
            passage.crossings > 0 ||
            (blocker.primitive >= 0 && is_left_out(without, part_of(without, blocker), blocker.instance));
        if (!may_differ) return shares;
        scene.left_out_words = without->left_out_words;
    }
}
