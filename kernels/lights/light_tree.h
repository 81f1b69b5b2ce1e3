// Picks one light of many by a guess at what each half of a tree gives to a point (after Conty Estevez and Kulla,
// "Importance Sampling of Many Lights with Adaptive Tree Splitting", 2018). A guess is 0 only where no light arrives,
// so dividing by the chance leaves no bias.
#include "kernels/common/frame_types.h"
#include "kernels/common/math.h"
#include "kernels/common/sampler.h"
#include "kernels/lights/light_tree_types.h"

// A guess knows nothing of shadows, so a half that gives any light has at least this chance.
#define MIN_PROBABILITY 0x1p-5f

// On a surface with that normal. A normal of 0 takes light from all sides.
INLINE float node_importance(global const LightNode* node, float3 point, float3 normal) {
    const float4 sphere = node->sphere;
    const float4 cone = node->cone;
    const float3 to_center = sphere.xyz - point;
    const float distance_squared = dot3(to_center, to_center) + 1e-20f;
    const float inv_distance = reciprocal_sqrt(distance_squared);
    const float sin_bound = sphere.w * inv_distance;  // of the angle from the sphere's middle to its rim
    if (cone.w > -1 && sin_bound < 1) {
        const float cos_bound = sqrt(1 - square(sin_bound));
        const float cos_widest = cone.w * cos_bound - sqrt(1 - square(cone.w)) * sin_bound;
        if (cone.w > -cos_bound && -dot3(to_center, cone.xyz) * inv_distance < cos_widest) return 0;
    }
    const float facing =
        dot3(normal, normal) == 0 ? 1 : saturate(fma(dot3(to_center, normal), inv_distance, sin_bound));
    return fmin(facing * node->intensity * reciprocal(fma(0.25f * sphere.w, sphere.w, distance_squared)), 1e37f);
}

// Nodes go by their indices, as Intel's compiler for GPUs crashes on a pointer that moves through either of two trees.
INLINE uint child_node(global const LightNode* tree, uint node, bool is_first) {
    return node + (is_first ? 1 : 2 * tree[node + 1].leaves);
}

// Of each child. Both are 0 if neither gives light.
INLINE float2 child_probabilities(global const LightNode* tree, uint node, float3 point, float3 normal) {
    const float first = node_importance(tree + child_node(tree, node, true), point, normal);
    const float second = node_importance(tree + child_node(tree, node, false), point, normal);
    if (!(first > 0 && second > 0)) return (float2)(first > 0 ? 1 : 0, second > 0 ? 1 : 0);
    const float probability = fmin(fmax(first / (first + second), MIN_PROBABILITY), 1 - MIN_PROBABILITY);
    return (float2)(probability, 1 - probability);
}

typedef struct {
    uint light;
    uint leaf_index;
    float probability;  // 0 if none was picked
} SampledLight;

INLINE SampledLight sample_light_tree(global const LightNode* tree, float3 point, float3 normal, float2 random) {
    SampledLight pick = {0, 0, 1};
    float precision_left = 1;
    uint node = 0;
    while (tree[node].leaves > 1) {
        const float2 probabilities = child_probabilities(tree, node, point, normal);
        const bool takes_first = random.x < probabilities.x;
        const float probability = takes_first ? probabilities.x : probabilities.y;
        pick.probability *= probability;
        if (probability == 0) break;
        random.x = fmin((takes_first ? random.x : random.x - probabilities.x) * reciprocal(probability), 1 - ROUNDOFF);
        // Each choice uses up some of the number's digits, and a deep tree needs new ones.
        precision_left *= probability;
        if (precision_left < 0x1p-12f) {
            random.x = to_unit_float(hash(hash(as_uint(random.x)) + as_uint(random.y)));
            precision_left = 1;
        }
        pick.leaf_index += takes_first ? 0 : tree[node + 1].leaves;
        node = child_node(tree, node, takes_first);
    }
    pick.light = tree[node].light;
    return pick;
}

// With which `pick_light` gives the light in that place, for a normal of 0.
INLINE float light_tree_pmf(global const LightNode* tree, uint leaf_index, float3 point) {
    float probability = 1;
    for (uint node = 0; tree[node].leaves > 1;) {
        const float2 probabilities = child_probabilities(tree, node, point, (float3)(0));
        const bool takes_first = leaf_index < tree[node + 1].leaves;
        probability *= takes_first ? probabilities.x : probabilities.y;
        leaf_index -= takes_first ? 0 : tree[node + 1].leaves;
        node = child_node(tree, node, takes_first);
    }
    return probability;
}

typedef struct {
    global const Light* list;
    global const LightNode* lamps;  // the tree over all but the suns, where the frame picks among them
} Lights;

#define LIGHT_PARAMETERS global const Light *restrict light_list, global const LightNode *restrict lamp_tree
#define OPEN_LIGHTS const Lights lights = {light_list, lamp_tree}

// Without it, a frame picks no lamps.
#ifndef PICKS_LAMPS
#define PICKS_LAMPS 0
#endif
