// Picks one light of many by a guess at what each half of a tree gives to a point (after Conty Estevez and Kulla,
// "Importance Sampling of Many Lights with Adaptive Tree Splitting", 2018). A guess is 0 only where no light arrives,
// so dividing by the chance leaves no bias.
#include "kernels/common/frame_types.h"
#include "kernels/common/math.h"
#include "kernels/common/sampler.h"
#include "kernels/lights/light_tree_types.h"

// A guess knows nothing of shadows, so a half that gives any light has at least this chance.
#define LEAST_CHANCE 0x1p-5f

// On a surface with that normal. A normal of 0 takes light from all sides.
INLINE float importance_of(global const LightNode* node, float3 point, float3 normal) {
    const float4 sphere = node->sphere;
    const float4 cone = node->cone;
    const float3 to_center = sphere.xyz - point;
    const float distance_squared = dot3(to_center, to_center) + 1e-20f;
    const float per_distance = reciprocal_sqrt(distance_squared);
    const float sine = sphere.w * per_distance;  // of the angle from the sphere's middle to its rim
    if (cone.w > -1 && sine < 1) {
        const float cosine = sqrt(1 - square(sine));
        const float widest = cone.w * cosine - sqrt(1 - square(cone.w)) * sine;
        if (cone.w > -cosine && -dot3(to_center, cone.xyz) * per_distance < widest) return 0;
    }
    const float facing = dot3(normal, normal) == 0 ? 1 : saturate(fma(dot3(to_center, normal), per_distance, sine));
    return fmin(facing * node->intensity * reciprocal(fma(0.25f * sphere.w, sphere.w, distance_squared)), 1e37f);
}

// Nodes go by their indices, as Intel's compiler for GPUs crashes on a pointer that moves through either of two trees.
INLINE uint child_of(global const LightNode* tree, uint node, bool is_first) {
    return node + (is_first ? 1 : 2 * tree[node + 1].leaves);
}

// Of each child. Both are 0 if neither gives light.
INLINE float2 chances_below(global const LightNode* tree, uint node, float3 point, float3 normal) {
    const float first = importance_of(tree + child_of(tree, node, true), point, normal);
    const float second = importance_of(tree + child_of(tree, node, false), point, normal);
    if (!(first > 0 && second > 0)) return (float2)(first > 0 ? 1 : 0, second > 0 ? 1 : 0);
    const float chance = fmin(fmax(first / (first + second), LEAST_CHANCE), 1 - LEAST_CHANCE);
    return (float2)(chance, 1 - chance);
}

typedef struct {
    uint light;
    uint place;
    float chance;  // 0 if none was picked
} LightPick;

INLINE LightPick pick_light(global const LightNode* tree, float3 point, float3 normal, float2 random) {
    LightPick pick = {0, 0, 1};
    float spent = 1;
    uint node = 0;
    while (tree[node].leaves > 1) {
        const float2 chances = chances_below(tree, node, point, normal);
        const bool takes_first = random.x < chances.x;
        const float chance = takes_first ? chances.x : chances.y;
        pick.chance *= chance;
        if (chance == 0) break;
        random.x = fmin((takes_first ? random.x : random.x - chances.x) * reciprocal(chance), 1 - ROUNDOFF);
        // Each choice uses up some of the number's digits, and a deep tree needs new ones.
        spent *= chance;
        if (spent < 0x1p-12f) {
            random.x = fraction_of(hash(hash(as_uint(random.x)) + as_uint(random.y)));
            spent = 1;
        }
        pick.place += takes_first ? 0 : tree[node + 1].leaves;
        node = child_of(tree, node, takes_first);
    }
    pick.light = tree[node].light;
    return pick;
}

// With which `pick_light` gives the light in that place, for a normal of 0.
INLINE float chance_of_place(global const LightNode* tree, uint place, float3 point) {
    float chance = 1;
    for (uint node = 0; tree[node].leaves > 1;) {
        const float2 chances = chances_below(tree, node, point, (float3)(0));
        const bool takes_first = place < tree[node + 1].leaves;
        chance *= takes_first ? chances.x : chances.y;
        place -= takes_first ? 0 : tree[node + 1].leaves;
        node = child_of(tree, node, takes_first);
    }
    return chance;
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
