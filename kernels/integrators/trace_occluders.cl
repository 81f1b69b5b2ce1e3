// Lists the objects on each shadow ray, and finds the ray's transmittance without each of them in turn. Behind an
// opaque surface, only that surface's object can make a difference, so the others are listed only with `lists_all`.
#define ORDERED_TRANSPARENCY 1
#define EXCLUDES_OBJECTS 1
#define EXCLUDES_BY_LIST 1
#include "kernels/common/launch.h"
#include "kernels/common/occluder_types.h"
#include "kernels/shading/comparison.h"

// Appends to the `count` objects that are known, and returns the new count. Each traversal excludes the objects found
// so far. Stepping along the ray instead would miss one of two objects whose faces coincide.
INLINE uint list_occluders(const Scene* scene, const Tree* tree, Stack stack, Ray ray, global uint* objects,
                           uint count) {
    for (; count < MAX_OCCLUDERS; ++count) {
        const Scene rest = scene_without(scene, objects, count);
        TraversalLog visits = {0};
        const Hit hit = traverse_with_stack(stack, &rest, tree, ray, PART_STOPS_LIGHT, false, &visits);
        if (hit.primitive < 0) break;
        objects[count] = object_at(scene, part_of(scene, hit), hit.instance);
    }
    return count;
}

kernel void trace_occluders(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, global const RayRecord* restrict rays,
                            uint lists_all, global OccluderRecord* records) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_TREE;
        OPEN_STACK(stack, tree.stacks);
        const Ray ray = ray_of(rays[ITEM.x]);
        global OccluderRecord* record = records + ITEM.x;
        for (uint i = 0; i < MAX_OCCLUDERS; ++i) {
            record->objects[i] = 0;
            record->transmittances_without[i] = 0;
        }
        // Turn 0 has all objects, and turn n lacks the nth. One loop keeps the traversal from being inlined twice.
        for (uint turn = 0, last_turn = 0; turn <= last_turn; ++turn) {
            const Scene rest = scene_without(&scene, record->objects + max(turn, 1U) - 1, min(turn, 1U));
            const ShadowQuery query = {turn == 0, false, 0, 0};
            const TransmittanceResult result = trace_transmittance(&rest, &tree, stack, ray, (Media)(0), query);
            if (turn > 0) {
                record->transmittances_without[turn - 1] = mean_channel(result.transmittance);
                continue;
            }
            const Hit blocker = result.blocker;
            uint count = 0;
            bool is_opaque = false;
            if (blocker.primitive >= 0) {
                const uint part = part_of(&scene, blocker);
                record->objects[count++] = object_at(&scene, part, blocker.instance);
                is_opaque = !is_glass(&scene, part);
            }
            if (is_opaque ? lists_all != 0 : count + result.crossings > 0)
                count = list_occluders(&scene, &tree, stack, ray, record->objects, count);
            record->transmittance = mean_channel(result.transmittance);
            record->count = count;
            last_turn = is_opaque ? 1 : count;
        }
    }
    COUNT_COMPLETION;
}
