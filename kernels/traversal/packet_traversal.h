// Packet traversal, for CPUs: one work-item traverses the BVH once for a packet of rays. A node's children are culled
// together by the packet's frustum, and each that remains is then tested against all the rays at once (after Wald,
// Boulos and Shirley, "Ray Tracing Deformable Scenes Using Dynamic Bounding Volume Hierarchies", 2007).
#include "kernels/traversal/interleaved_traversal.h"
#include "kernels/traversal/packet.h"

#if IS_PACKET

// After this many boxes, the packet falls back to single-ray traversal.
#ifndef PACKET_STEPS
#define PACKET_STEPS (any_hit ? 400 : 4000)
#endif
// Rays whose directions differ by more than this fraction do not make a packet.
#define PACKET_MAX_SPREAD 0.25f

// A packet along one axis, prepared for slab tests.
typedef struct {
    float16 inv_direction, start;  // as in `SlabRay`
    float padding;
    // The frustum, by interval arithmetic. With coordinates multiplied by `flip`, every ray's point at t lies between
    // low + t / inv_low and high + t / inv_high, and inv_high is positive.
    float flip;
    float low, high;
    float inv_low, inv_high;
} PacketAxis;

// The packet in the world's space, or in an instance's.
typedef struct {
    PacketAxis x, y, z;
} PacketSlabs;

// Returns how far the directions of the live rays differ.
INLINE float set_axis(PacketAxis* axis, float16 origin, float16 direction, float16 min_size, float padding,
                      int16 live) {
    const float16 d = copysign(GREATER(fabs(direction), min_size), direction);
    axis->inv_direction = 1 / d;
    axis->start = -origin * axis->inv_direction;
    axis->padding = padding;
    const float16 none = -INFINITY;
    const float forward = max_of_lanes(live ? d : none);
    const float backward = max_of_lanes(live ? -d : none);
    const float front = max_of_lanes(live ? origin : none);
    const float back = max_of_lanes(live ? -origin : none);
    const bool flips = backward > forward;
    axis->flip = flips ? -1 : 1;
    axis->high = flips ? back : front;
    axis->low = flips ? -front : -back;
    axis->inv_high = 1 / (flips ? backward : forward);
    axis->inv_low = -1 / (flips ? forward : backward);
    return forward + backward;
}

// Says whether the rays are close enough in direction to go together.
INLINE bool set_slabs(PacketSlabs* slabs, Vectors origin, Vectors direction, float3 padding, int16 live) {
    const Vectors size = fabs16(direction);
    const float16 min_size = GREATER(GREATER(size.x, size.y), size.z) * MIN_DIRECTION;
    const float spread = set_axis(&slabs->x, origin.x, direction.x, min_size, padding.x, live) +
                         set_axis(&slabs->y, origin.y, direction.y, min_size, padding.y, live) +
                         set_axis(&slabs->z, origin.z, direction.z, min_size, padding.z, live);
    return spread * min_component((float3)(slabs->x.inv_high, slabs->y.inv_high, slabs->z.inv_high)) <
           PACKET_MAX_SPREAD;
}

// Narrows the distances at which the frustum is in each child's box, by one axis.
INLINE void clip_frustum(const PacketAxis* axis, float8 center, float8 extent, Interval* interval) {
    if (TWO_LEVEL) extent += axis->padding;
    const float8 flip = axis->flip;
    interval->in = max(interval->in, as_int8((mul_add(center, flip, -extent) - axis->high) * axis->inv_high));
    const int8 low = as_int8((mul_add(center, flip, extent) - axis->low) * axis->inv_low);
    // Where the low side moves backward, it bounds the distance at which the frustum enters the box, not that at which
    // it leaves.
    if (axis->inv_low > 0) {
        interval->out = min(interval->out, low);
    } else {
        interval->in = max(interval->in, low);
    }
}

// A box on the stack: its parent node, and the bits of the frustum's distance to it, with its place among the
// children in the lowest three.
typedef struct {
    int node;
    int key;
} PacketEntry;

// Pushes the children that the frustum hits, the nearest last. Returns the new top.
INLINE PacketEntry* push_hit_children(const Tree* tree, int reference, const PacketSlabs* slabs, float limit,
                                      bool any_hit, PacketEntry* top) {
    global const Node* node = (global const Node*)(tree->nodes + (uint)reference);
    Interval interval = {(int8)(0), (int8)(as_int(limit))};
    clip_frustum(&slabs->x, node->x, extents_along(node, 0), &interval);
    clip_frustum(&slabs->y, node->y, extents_along(node, 1), &interval);
    clip_frustum(&slabs->z, node->z, extents_along(node, 2), &interval);
    uint hit_mask =
        movemask(interval.in <= as_int8(as_float8(interval.out) * BOX_SLACK) && node->references != NO_REFERENCE);
    const int8 keys = (interval.in & ~7) | (int8)(0, 1, 2, 3, 4, 5, 6, 7);
    // If any hit will do, the children keep their stored order.
    for (const PacketEntry* bottom = top; hit_mask != 0; ++top) {
        const uint child = 31 - clz(hit_mask);
        hit_mask ^= 1U << child;
        const PacketEntry entry = {reference, LANE_OF(int, keys, child)};
        prefetch_reference(tree, ((global const int*)&node->references)[child]);
        PacketEntry* slot = top;
        for (; !any_hit && slot != bottom && slot[-1].key < entry.key; --slot) *slot = slot[-1];
        *slot = entry;
    }
    return top;
}

INLINE void clip_rays(const PacketAxis* axis, global const uint* words, uint child, uint index, int16* in, int16* out) {
    float extent = extent_in_word(8, child, words[extent_word(8, child, index)]);
    if (TWO_LEVEL) extent += axis->padding;
    const float16 middle =
        mul_add((float16)(as_float(words[center_word(8, child, index)])), axis->inv_direction, axis->start);
    *in = max(*in, as_int16(mul_add((float16)(-extent), fabs(axis->inv_direction), middle)));
    *out = min(*out, as_int16(mul_add((float16)(extent), fabs(axis->inv_direction), middle)));
}

// The mask of the rays that hit one child's box.
INLINE int16 rays_in_box(const Packet* packet, const PacketSlabs* slabs, global const uint* words, uint child) {
    int16 in = as_int16(packet->t_min);
    int16 out = as_int16(packet->t);
    clip_rays(&slabs->x, words, child, 0, &in, &out);
    clip_rays(&slabs->y, words, child, 1, &in, &out);
    clip_rays(&slabs->z, words, child, 2, &in, &out);
    return in <= as_int16(as_float16(out) * BOX_SLACK);
}

// Transforms the packet into an instance's object space, as `enter_or_leave_instance` does a ray.
INLINE void enter_instance16(const Scene* scene, const Packet* packet, int instance, float3 padding, int16 live,
                             PacketSlabs* slabs) {
    global const float4* rows = scene->instances[instance].to_mesh;
    const Vectors origin = difference16(packet->origin, splat((float3)(rows[0].w, rows[1].w, rows[2].w)));
    const Vectors size = fabs16(origin);
    const float16 zero = 0;
    const float3 reach = (float3)(max_of_lanes(live ? size.x : zero), max_of_lanes(live ? size.y : zero),
                                  max_of_lanes(live ? size.z : zero));
    set_slabs(slabs, transform16(rows[0].xyz, rows[1].xyz, rows[2].xyz, origin),
              transform16(rows[0].xyz, rows[1].xyz, rows[2].xyz, packet->direction),
              padding_in_instance(rows, padding, reach), live);
}

INLINE bool traverse_as_beam(const Scene* scene, const Tree* tree, const Ray* rays, uint ray_mask, bool any_hit,
                             Hit* best) {
    Packet packet;
    FOR_EACH_RAY (i) {
        set_lane(&packet.origin, i, rays[i].origin);
        set_lane(&packet.direction, i, rays[i].direction);
        LANE_OF(float, packet.t_min, i) = rays[i].t_min;
        LANE_OF(float, packet.t, i) = rays[i].t_max;
    }
    packet.u = packet.v = 0;
    packet.primitive = -1;
    packet.instance = NO_INSTANCE;
    int16 live = packet.t > packet.t_min;
    if (movemask16(live) == 0) return true;
    PacketSlabs world;
    const bool is_narrow = set_slabs(&world, packet.origin, packet.direction, (float3)(0), live);
    const float16 magnitude =
        fabs(world.x.start) + fabs(world.y.start) + fabs(world.z.start) + dot16(packet.direction, packet.direction);
    if (!is_narrow || movemask16(live & ~(magnitude < INFINITY)) != 0) return false;
    set_shears(&packet);

    PacketSlabs object;
    int instance = NO_INSTANCE;
    const float16 ended = -1;
    float limit = max_of_lanes(live ? packet.t : ended);
    PacketEntry stack[STACK_ENTRIES];
    PacketEntry* top = push_hit_children(tree, TWO_LEVEL ? tree->tlas.root : 0, &world, limit, any_hit, stack);
    int steps = 0;
    while (top != stack && limit >= 0) {
        const PacketEntry entry = *--top;
        if (!any_hit && (entry.key & ~7) > as_int(limit * BOX_SLACK)) continue;
        if (++steps > PACKET_STEPS) break;
        if (TWO_LEVEL != 0 && entry.node >= tree->tlas.root) instance = NO_INSTANCE;
        global const uint* words = (global const uint*)(tree->nodes + (uint)entry.node);
        int reference = words[reference_word(8, entry.key & 7)];
        const int16 active =
            live & rays_in_box(&packet, is_instanced(instance) ? &object : &world, words, entry.key & 7);
        if (movemask16(active) == 0) continue;
        if (is_tlas_leaf(tree, reference)) {
            global const Leaf* tlas_leaf = leaf_at(tree, reference);
            if ((as_uint(tlas_leaf->corners[2].y) & ray_mask) == 0) continue;
            reference = as_int(tlas_leaf->corners[2].x);
            instance = as_int(tlas_leaf->corners[3].w);
            if (instance >= 0) enter_instance16(scene, &packet, instance, tlas_leaf->corners[3].xyz, active, &object);
        }
        if (reference >= 0) {
            top = push_hit_children(tree, reference, is_instanced(instance) ? &object : &world, limit, any_hit, top);
            continue;
        }
        global const Leaf* leaf = leaf_at(tree, reference);
        for (uint left = intersect_leaf16(scene, leaf, instance, ray_mask, active, &packet); left != 0;) {
            const uint i = pop_lowest_bit(&left);
            const Shear shear = {in_lane(&packet.shear_x, i), in_lane(&packet.shear_y, i)};
            Hit hit = hit_in_lane(&packet, i);
            if (intersect_leaf(scene, leaf, instance, rays[i], shear, ray_mask, &hit)) set_hit_in_lane(&packet, i, hit);
        }
        if (any_hit) live &= packet.primitive < 0;
        limit = max_of_lanes(live ? packet.t : ended);
    }
    FOR_EACH_RAY (i) best[i] = hit_in_lane(&packet, i);
    return steps <= PACKET_STEPS;
}

#endif
