// A light tree (light BVH): samples one of many lights by descending the tree, and choosing each child in proportion to
// its importance, an estimate of what it contributes to the shading point (after Conty Estevez and Kulla, "Importance
// Sampling of Many Lights with Adaptive Tree Splitting", 2018). Unlike the paper, it bounds nodes by spheres and never
// splits. An importance is 0 only where no light arrives, so dividing by the probability leaves no bias.
#include "kernels/common/frame_types.h"
#include "kernels/common/math.h"
#include "kernels/common/sampler.h"
#include "kernels/lights/light_tree_types.h"

// The importance ignores shadows, so a child that gives any light has at least this probability.
#define MIN_PROBABILITY 0x1p-5f

// A node's importance for a point on a surface with that normal. A normal of 0 takes light from all sides.
INLINE float node_importance(global const LightNode* node, float3 point, float3 normal) {
    const float4 sphere = node->sphere;
    const float4 cone = node->cone;
    const float3 to_center = sphere.xyz - point;
    const float distance_squared = dot3(to_center, to_center) + 1e-20f;
    const float inv_distance = reciprocal_sqrt(distance_squared);
    const float sin_bound = sphere.w * inv_distance;  // of the half angle that the bounding sphere subtends
    if (cone.w > -1 && sin_bound < 1) {
        const float cos_bound = sqrt(1 - square(sin_bound));
        const float cos_widest = cone.w * cos_bound - sqrt(1 - square(cone.w)) * sin_bound;
        if (cone.w > -cos_bound && -dot3(to_center, cone.xyz) * inv_distance < cos_widest) return 0;
    }
    const float facing =
        dot3(normal, normal) == 0 ? 1 : saturate(mul_add(dot3(to_center, normal), inv_distance, sin_bound));
    return fmin(facing * node->intensity * reciprocal(mul_add(0.25f * sphere.w, sphere.w, distance_squared)), 1e37f);
}

// Nodes are addressed by index, as Intel's compiler for GPUs crashes on a pointer that moves through either of two
// trees.
INLINE uint child_node(global const LightNode* tree, uint node, bool is_first) {
    return node + (is_first ? 1 : 2 * tree[node + 1].leaves);
}

// The probability of choosing each child. Both are 0 if neither gives light.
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
        // Each choice uses up some of the random number's bits, so a deep tree needs fresh ones.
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

// The probability with which `sample_light_tree` picks the light with that leaf index, for a normal of 0.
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
    global const LightNode* lamps;  // the light tree over all but the suns, if the frame samples one
} Lights;

#define LIGHT_PARAMETERS global const Light *restrict light_list, global const LightNode *restrict lamp_tree
#define OPEN_LIGHTS const Lights lights = {light_list, lamp_tree}

// Without PICKS_LAMPS, a frame samples no lamps from the light tree.
#ifndef PICKS_LAMPS
#define PICKS_LAMPS 0
#endif
