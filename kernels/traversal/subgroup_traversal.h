// Frustum traversal, for GPUs: a sub-group traverses the BVH once for all its rays. Each lane tests one child of one of
// the nodes on top of the sub-group's stack against the beam. Leaves are gathered in batches, and then the rays
// intersect them, nearest first.
#include "kernels/traversal/beam_leaf_culling.h"
#include "kernels/traversal/traverse.h"

#if BEAMS && !IS_PACKET

// How many leaves are gathered before the rays test them. An any-hit ray may end at any leaf, so it waits for fewer.
#define LEAF_BATCH_SIZE(any_hit) ((any_hit) ? LANE_COUNT / 2 : LANE_COUNT * 3 / 4)

// After this many steps a sub-group of 32 lanes falls back to single-ray traversal, and a narrower one after more. An
// any-hit ray is cheap to trace alone, so its beam gives up soon.
#ifndef TEAM_STEPS
#define TEAM_STEPS (any_hit ? 24 : 1024)
#endif

#define LANE_COUNT ((int)SUBGROUP_SIZE)
#define NODES_PER_STEP (LANE_COUNT / NODE_WIDTH)

// A node or a leaf, and with a TLAS the instance that it is in.
#if TWO_LEVEL
typedef int2 PlacedReference;
#define PLACED(reference, instance) ((int2)((reference), (instance)))
#define REFERENCE_IN(placed) ((placed).x)
#define INSTANCE_IN(placed) ((placed).y)
#else
typedef int PlacedReference;
#define PLACED(reference, instance) (reference)
#define REFERENCE_IN(placed) (placed)
#define INSTANCE_IN(placed) NO_INSTANCE
#endif

// The start of a sub-group's local memory, of which each lane has SUBGROUP_WORDS. Its arrays follow.
typedef struct {
    RayRecord shared_ray;
    BeamSlabs slabs;
    BeamSection section;
    int scratch;
} BeamMemory;

// The traversal's state, which is uniform across the lanes.
typedef struct {
    local BeamMemory* memory;
    // Two for each lane: a reference, the bits of the depths at which the beam enters and leaves, and an instance.
    local int4* gathered;
    local float4* strips;  // one for each lane
    local int* instances;  // of the strips' leaves; only with a TLAS
    local PlacedReference* stack;
    int nodes;   // on the stack
    int leaves;  // gathered
    int limit;   // the maximum `depth_limit` of its rays
    int steps;
    float padding;  // for a box that is transformed to the world: the most that any instance so far needs
} SubgroupTraversal;

// Where the low side's slope is negative, it bounds the depth at which the beam enters the box, not the depth at which
// it leaves.
INLINE int2 clip_to_low_side(int2 interval, float depth, float inv_low_slope) {
    return inv_low_slope > 0 ? (int2)(interval.x, min(interval.y, as_int(depth)))
                             : (int2)(max(interval.x, as_int(depth)), interval.y);
}

// The bits of the depths at which the beam enters and leaves a box, no farther than `limit`.
INLINE int2 intersect_beam_box(const BeamSlabs* slabs, float3 center, float3 extent, int limit) {
    const float3 flip = (float3)(slabs->inv_high_slope.w, slabs->high_start.w, slabs->inv_low_slope.w);
    const int3 in = as_int3(mul_add(mul_add(center, flip, -extent), slabs->inv_high_slope.xyz, slabs->high_start.xyz));
    const float3 low = mul_add(mul_add(center, flip, extent), slabs->inv_low_slope.xyz, slabs->low_start.xyz);
    int2 interval = (int2)(max(max(in.x, in.y), max(in.z, 0)), limit);
    interval = clip_to_low_side(interval, low.x, slabs->inv_low_slope.x);
    interval = clip_to_low_side(interval, low.y, slabs->inv_low_slope.y);
    return clip_to_low_side(interval, low.z, slabs->inv_low_slope.z);
}

// Of the lanes that voted for `has_node`, how many have a nearer one than this lane.
INLINE uint rank_by_depth(const SubgroupTraversal* traversal, Vote nodes, bool has_node, int depth) {
    local int* keys = (local int*)traversal->strips;
    const int key = has_node ? (depth & -LANE_COUNT) | SUBGROUP_LANE : INT_MAX;
    keys[has_node ? nodes.rank : nodes.count + SUBGROUP_LANE - nodes.rank] = key;
    subgroup_barrier();
    uint rank = 0;
#pragma unroll 1
    for (uint i = 0; i < nodes.count; i += 4) {
        const uint4 is_nearer = as_uint4(*(local int4*)(keys + i) - key) >> 31;
        rank += is_nearer.x + is_nearer.y + is_nearer.z + is_nearer.w;
    }
    return rank;
}

// The beam stays in world space, where it meets the box around each of an instance's boxes. So the lanes of one step
// may be in different instances.
INLINE void visit_nodes(SubgroupTraversal* traversal, const Scene* scene, const Tree* tree, const BeamSlabs* slabs,
                        uint ray_mask, bool any_hit) {
    const SubgroupScratch scratch = &traversal->memory->scratch;
    const uint child = SUBGROUP_LANE % NODE_WIDTH;
    const int slot = traversal->nodes - 1 - (int)(SUBGROUP_LANE / NODE_WIDTH);
    const PlacedReference node = traversal->stack[max(slot, 0)];
    global const uint* words = (global const uint*)(tree->nodes + (uint)REFERENCE_IN(node));
    traversal->nodes = max(traversal->nodes - NODES_PER_STEP, 0);

    const uint shift = 16 - extent_shift(NODE_WIDTH, child);
    float3 center =
        as_float3((uint3)(words[center_word(NODE_WIDTH, child, 0)], words[center_word(NODE_WIDTH, child, 1)],
                          words[center_word(NODE_WIDTH, child, 2)]));
    float3 extent = as_float3((uint3)(words[extent_word(NODE_WIDTH, child, 0)] << shift,
                                      words[extent_word(NODE_WIDTH, child, 1)] << shift,
                                      words[extent_word(NODE_WIDTH, child, 2)] << shift));
    int reference = words[reference_word(NODE_WIDTH, child)];
    int instance = INSTANCE_IN(node);
    if (is_instanced(instance)) {
        global const float4* rows = instance_of(scene, instance)->to_world;
        center = (float3)(affine(rows[0], center), affine(rows[1], center), affine(rows[2], center));
        extent =
            transform_by_rows(fabs(rows[0].xyz), fabs(rows[1].xyz), fabs(rows[2].xyz), extent) + traversal->padding;
    }
    const int2 interval = intersect_beam_box(slabs, center, extent, traversal->limit);
    bool is_hit = slot >= 0 && interval.x <= interval.y;
#if TWO_LEVEL
    // A flattened instance may lose the negative extent of an absent child.
    is_hit = is_hit && reference != NO_REFERENCE;
    float padding = traversal->padding;
    if (is_hit && is_tlas_leaf(tree, reference)) {
        global const Leaf* tlas_leaf = leaf_at(tree, reference);
        const float4 subtree = tlas_leaf->corners[2];
        instance = as_int(tlas_leaf->corners[3].w);
        reference = as_int(subtree.x);
        is_hit = (as_uint(subtree.y) & ray_mask) != 0;
        if (is_hit) padding = fmax(padding, subtree.z);
    }
    traversal->padding = as_float(subgroup_max(scratch, as_int(padding)));
#endif

    subgroup_barrier();  // every lane has read its node from the stack
    const Vote nodes = subgroup_vote(scratch, is_hit && reference >= 0);
    const Vote leaves = subgroup_vote(scratch, is_hit && reference < 0);
    // The order matters only if the next step cannot take all the nodes.
    const bool sorts = !any_hit && traversal->nodes + (int)nodes.count > NODES_PER_STEP;
    const uint rank = sorts ? rank_by_depth(traversal, nodes, is_hit && reference >= 0, interval.x) : nodes.rank;
    traversal->nodes += nodes.count;
    if (is_hit && reference >= 0) traversal->stack[traversal->nodes - 1 - rank] = PLACED(reference, instance);
    if (is_hit && reference < 0)
        traversal->gathered[traversal->leaves + leaves.rank] = (int4)(reference, interval.x, interval.y, instance);
    traversal->leaves += leaves.count;
    ++traversal->steps;
    subgroup_barrier();
}

// Each lane takes one of the gathered leaves, and stores the two strips that bound its projection, with its reference
// and its middle depth. Returns a sort key: the entry depth of the leaf's box with the lane in the lowest bits, or
// INT_MAX if the beam misses the leaf.
INLINE int project_leaves(SubgroupTraversal* traversal, const Scene* scene, const Tree* tree) {
    const int count = min(traversal->leaves, LANE_COUNT);
    traversal->leaves -= count;
    int key = INT_MAX;
    if ((int)SUBGROUP_LANE < count) {
        local int4* slot = traversal->gathered + traversal->leaves + SUBGROUP_LANE;
        const int4 found = *slot;
        global const Leaf* leaf = leaf_at(tree, found.x);
        const BeamSection section = traversal->memory->section;
        const ProjectedLeaf projected =
            project_leaf(&section, scene, leaf, found.w, as_float(found.y), as_float(found.z));
        const float2* corners = projected.corners;
        const float2 fourth_side = as_int(leaf->corners[3].w) < 0 ? (float2)(0) : corners[3] - corners[1];
        // A sphere gets strips that hold everything.
        const bool has_sphere = HAS_SPHERES && (as_uint(leaf->corners[2].w) & LEAF_IS_SPHERE) != 0;
        const float4 first =
            has_sphere ? (float4)(0) : strip_along(&projected, corners[1] - corners[0] + (corners[3] - corners[2]));
        const float4 second = has_sphere ? (float4)(0) : strip_along(&projected, corners[2] - corners[0] + fourth_side);
        if (!strip_culls_beam(&projected, first) && !strip_culls_beam(&projected, second))
            key = (found.y & -LANE_COUNT) | SUBGROUP_LANE;
        *slot = as_int4(with_w(strip_for_rays(&projected, first), as_float(found.x)));
        if (TWO_LEVEL) traversal->instances[SUBGROUP_LANE] = found.w;
        traversal->strips[SUBGROUP_LANE] =
            with_w(strip_for_rays(&projected, second), 0.5f * (as_float(found.y) + as_float(found.z)));
    }
    subgroup_barrier();
    return key;
}

// A ray's state while it goes through a batch of projected leaves.
typedef struct {
    float2 start;  // in the beam's section, at depth 0
    float2 slope;
    int limit;
    PlacedReference pending_leaf;  // a leaf that it may hit and has yet to test, or the reference 0
    bool may_hit;                  // whether it may also hit the leaf that was offered last
} RayState;

INLINE DepthAxis depth_axis_of(local const BeamMemory* memory) {
    const DepthAxis depth_axis = {memory->section.axis.xyz, memory->section.origin.w};
    return depth_axis;
}

// Assigns leaves to the rays that may hit them, nearest first, until some ray would get a second one, so that many
// lanes intersect at once. Gives that second leaf and returns its depth, or returns a depth beyond the limit.
INLINE int assign_leaves(const SubgroupTraversal* traversal, int* key, RayState* ray_states, PlacedReference* leaf) {
    const SubgroupScratch scratch = &traversal->memory->scratch;
    for (;;) {
        const int nearest = subgroup_min(scratch, *key);
        const int depth = nearest & -LANE_COUNT;
        if (depth > traversal->limit) return depth;
        if (*key == nearest) *key = INT_MAX;
        const float4 first = as_float4(traversal->gathered[traversal->leaves + nearest - depth]);
        const float4 second = traversal->strips[nearest - depth];
        *leaf = PLACED(as_int(first.w), traversal->instances[nearest - depth]);
        bool has_conflict = false;
        FOR_EACH_RAY (i) {
            const float2 position = mul_add(ray_states[i].slope, (float2)(second.w), ray_states[i].start);
            const bool in_first = !strip_culls_ray(first, position);
            const bool in_second = !strip_culls_ray(second, position);
            ray_states[i].may_hit = (depth <= ray_states[i].limit) & in_first & in_second;
            has_conflict |= ray_states[i].may_hit & (REFERENCE_IN(ray_states[i].pending_leaf) != 0);
        }
        if (subgroup_any(scratch, has_conflict)) return depth;
        FOR_EACH_RAY (i) {
            if (ray_states[i].may_hit) ray_states[i].pending_leaf = *leaf;
        }
    }
}

INLINE void intersect_leaves(SubgroupTraversal* traversal, const Scene* scene, const Tree* tree, const Ray* rays,
                             uint ray_mask, bool any_hit, Hit* best) {
    local BeamMemory* memory = traversal->memory;
    int key = project_leaves(traversal, scene, tree);
    const BeamSection section = memory->section;
    RayState ray_states[RAYS_PER_ITEM];
    FOR_EACH_RAY (i) {
        const float2 slope =
            in_section(&section, rays[i].direction) * reciprocal(dot3(rays[i].direction, section.axis.xyz));
        const float2 start = in_section(&section, rays[i].origin - section.origin.xyz) -
                             slope * depth_at(depth_axis_of(memory), rays[i], 0);
        ray_states[i].start = COMMON_ORIGIN ? (float2)(0) : start;
        ray_states[i].slope = slope;
        ray_states[i].limit = depth_limit(depth_axis_of(memory), rays[i], best[i], any_hit);
        ray_states[i].pending_leaf = 0;
        ray_states[i].may_hit = false;
    }
    int next_depth;
    do {
        PlacedReference next_leaf = 0;
        next_depth = assign_leaves(traversal, &key, ray_states, &next_leaf);
        int limit = -1;
        FOR_EACH_RAY (i) {
            RayState* state = ray_states + i;
            if (REFERENCE_IN(state->pending_leaf) != 0 &&
                intersect_leaf(scene, leaf_at(tree, REFERENCE_IN(state->pending_leaf)),
                               INSTANCE_IN(state->pending_leaf), rays[i], shear_of(rays[i].direction), ray_mask,
                               best + i))
                state->limit = depth_limit(depth_axis_of(memory), rays[i], best[i], any_hit);
            state->pending_leaf = state->may_hit && next_depth <= state->limit ? next_leaf : (PlacedReference)(0);
            limit = max(limit, state->limit);
        }
        traversal->limit = subgroup_max(&memory->scratch, limit);
    } while (next_depth <= traversal->limit);
    traversal->steps += any_hit ? 4 : 8;
    subgroup_barrier();
}

INLINE bool traverse_as_beam(const Scene* scene, const Tree* tree, const Ray* rays, uint ray_mask, bool any_hit,
                             Hit* best) {
    if (!is_regular_subgroup()) return false;
    local int* words = SUBGROUP_MEMORY(tree);
    local BeamMemory* memory = (local BeamMemory*)words;
    Beam beam;
    if (!bound_rays(&memory->scratch, &memory->shared_ray, rays, &beam)) return false;
    SubgroupTraversal traversal = {memory, (local int4*)(memory + 1), 0, 0, 0, 1, 0, as_int(beam.end), 0, 0};
    traversal.strips = (local float4*)(traversal.gathered + 2 * LANE_COUNT);
    traversal.instances = (local int*)(traversal.strips + LANE_COUNT);
    traversal.stack = (local PlacedReference*)(traversal.instances + TWO_LEVEL * LANE_COUNT);
    if (SUBGROUP_LANE == 0) {
        memory->slabs = slabs_of_beam(&beam);
        memory->section = section_of_beam(&beam);
        traversal.stack[0] = PLACED(tree->tlas.root * TWO_LEVEL, NO_INSTANCE);
    }
    subgroup_barrier();
    // A beam with many nodes on its stack is wide. Any-hit rays fall back sooner, as they are cheap to trace alone.
    const int room = (local PlacedReference*)(words + LANE_COUNT * SUBGROUP_WORDS) - traversal.stack;
    const int max_nodes = min(room - LANE_COUNT + NODES_PER_STEP, any_hit ? 32 : INT_MAX);
    while (traversal.limit >= 0) {
        const BeamSlabs slabs = memory->slabs;
        while (traversal.nodes > 0 && traversal.leaves < LEAF_BATCH_SIZE(any_hit)) {
            if (traversal.nodes > max_nodes || traversal.steps > TEAM_STEPS * WARP_LANES / LANE_COUNT) return false;
            visit_nodes(&traversal, scene, tree, &slabs, ray_mask, any_hit);
        }
        if (traversal.leaves == 0) break;
        intersect_leaves(&traversal, scene, tree, rays, ray_mask, any_hit, best);
    }
    return true;
}

#endif
