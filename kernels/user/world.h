// What a user's kernel has of the scene. Its names, and those of all that it includes, get the prefix gnomon_ before
// the user's source sees them.
#define ORDERED_TRANSPARENCY 1
#include "kernels/lights/environment.h"
#include "kernels/lights/shadow_ray.h"
#include "kernels/shading/transmittance.h"
#include "kernels/user/work_item.h"

typedef struct {
    const Scene* scene;
    const Tree* tree;
    Stack stack;
    const Frame* frame;
    const Lights* lights;
    global const float4* map;
    float diagonal;
} World;

typedef struct {
    Ray ray;
    Hit hit;
} FoundHit;

#define WORLD_PARAMETERS \
    SCENE_PARAMETERS, TREE_PARAMETERS, Frame frame, LIGHT_PARAMETERS, global const float4 *restrict map, float diagonal

// The inner variables of the OPEN_ macros share the user's scope, so they are listed here to be renamed too.
#define HIDDEN_PARAMETERS scene, tree, stack, lights, world

#define OPEN_WORLD(name)                                                        \
    OPEN_SCENE;                                                                 \
    OPEN_TREE;                                                                  \
    OPEN_LIGHTS;                                                                \
    OPEN_STACK(stack, tree.stacks);                                             \
    const World world = {&scene, &tree, stack, &frame, &lights, map, diagonal}; \
    const World* const name __attribute__((unused)) = &world

INLINE Hit traverse_world(const World* world, Ray ray, uint ray_mask, bool any_hit) {
    TraversalLog visits = {0};
    return with_ground(world->frame, ray,
                       traverse_with_stack(world->stack, world->scene, world->tree, ray, ray_mask, any_hit, &visits));
}

INLINE TransmittanceResult trace_through_glass(const World* world, Ray ray, bool finds_closest) {
    const ShadowQuery query = {finds_closest};
    TransmittanceResult result = trace_transmittance(world->scene, world->tree, world->stack, ray, (Media)(0), query);
    result.blocker = with_ground(world->frame, ray, result.blocker);
    if (result.blocker.primitive == GROUND) result.transmittance = 0;
    return result;
}

INLINE float2 uv_of(const World* world, const Surface* surface, int primitive) {
    if (primitive == GROUND || is_sphere(world->scene, primitive)) return 0;
    const float2 first = vertex_uv(world->scene, surface->corners.x, 0);
    return first + surface->barycentrics.x * (vertex_uv(world->scene, surface->corners.y, 0) - first) +
           surface->barycentrics.y * (vertex_uv(world->scene, surface->corners.z, 0) - first);
}

// A direction that is above the smooth surface leaves on the front, even where it dips under the flat triangle.
INLINE float3 origin_off(const Surface* surface, float3 direction) {
    const bool is_front = dot3(direction, surface->normal) >= 0 || dot3(direction, surface->shading_normal) > 0;
    return surface->position + (is_front ? ray_origin_offset(surface, direction)
                                         : along(surface->edge_offset, surface->normal, -surface->normal_offset));
}
