// Frustum traversal, for GPUs: a sub-group traverses the BVH once for all its rays. Each lane tests one child of one of
// the nodes on top of the sub-group's stack against the beam. Leaves are gathered in batches, and then the rays
// intersect them, nearest first. The stack itself is not sorted by depth, which would be no faster.
#include "kernels/traversal/beam_leaf_culling.h"
#include "kernels/traversal/traverse.h"

#if BEAMS && !IS_CPU_PACKET

// How many leaves are gathered before the rays test them. An any-hit ray may end at any leaf, so it waits for fewer.
#define LEAF_BATCH_SIZE(any_hit) ((any_hit) ? SUBGROUP_LANES / 2 : SUBGROUP_LANES)

// After this many steps a sub-group falls back to single-ray traversal, because a launch lasts as long as its slowest
// sub-group. For the same reason a lane has at most two rays: with four, the slowest is slower still.
#ifndef TEAM_STEPS
#define TEAM_STEPS (any_hit ? 24 : IS_TANGLED ? 256 : 56)
#endif

#define SUBGROUP_STACK_ENTRIES 144
#define NODES_PER_STEP (SUBGROUP_LANES / NODE_WIDTH)

typedef struct {
    SubgroupScratch subgroup;
    BeamSlabs slabs;
    BeamSection section;
    int4 leaves[2 * SUBGROUP_LANES];  // a reference, and the bits of the depths at which the beam enters and leaves
    float4 strips[SUBGROUP_LANES];
    int stack[SUBGROUP_STACK_ENTRIES];
} SubgroupMemory;

typedef char subgroup_memory_fits[sizeof(SubgroupMemory) == 4 * SUBGROUP_WORDS * SUBGROUP_LANES ? 1 : -1];

// The traversal's state, which is uniform across the lanes.
typedef struct {
    local SubgroupMemory* memory;
    int nodes;   // on the stack
    int leaves;  // gathered
    int limit;   // the maximum `depth_limit` of its rays
    int steps;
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
    const int3 in = as_int3(fma(fma(center, flip, -extent), slabs->inv_high_slope.xyz, slabs->high_start.xyz));
    const float3 low = fma(fma(center, flip, extent), slabs->inv_low_slope.xyz, slabs->low_start.xyz);
    int2 interval = (int2)(max(max(in.x, in.y), max(in.z, 0)), limit);
    interval = clip_to_low_side(interval, low.x, slabs->inv_low_slope.x);
    interval = clip_to_low_side(interval, low.y, slabs->inv_low_slope.y);
    return clip_to_low_side(interval, low.z, slabs->inv_low_slope.z);
}

INLINE void visit_nodes(SubgroupTraversal* traversal, const Tree* tree, const BeamSlabs* slabs) {
    local SubgroupMemory* memory = traversal->memory;
    const uint child = SUBGROUP_LANE % NODE_WIDTH;
    const int slot = traversal->nodes - 1 - (int)(SUBGROUP_LANE / NODE_WIDTH);
    global const uint* words = (global const uint*)(tree->nodes + (uint)memory->stack[max(slot, 0)]);
    traversal->nodes = max(traversal->nodes - NODES_PER_STEP, 0);

    const uint shift = 16 - extent_shift(NODE_WIDTH, child);
    const float3 center =
        as_float3((uint3)(words[center_word(NODE_WIDTH, child, 0)], words[center_word(NODE_WIDTH, child, 1)],
                          words[center_word(NODE_WIDTH, child, 2)]));
    const float3 extent = as_float3((uint3)(words[extent_word(NODE_WIDTH, child, 0)] << shift,
                                            words[extent_word(NODE_WIDTH, child, 1)] << shift,
                                            words[extent_word(NODE_WIDTH, child, 2)] << shift));
    const int reference = words[reference_word(NODE_WIDTH, child)];
    const int2 interval = intersect_beam_box(slabs, center, extent, traversal->limit);
    const bool is_hit = slot >= 0 && interval.x <= interval.y;

    const uint lanes_below = (1U << SUBGROUP_LANE) - 1;
    const uint nodes = subgroup_ballot(&memory->subgroup, is_hit && reference >= 0);
    const uint leaves = subgroup_ballot(&memory->subgroup, is_hit && reference < 0);
    if (is_hit && reference >= 0) memory->stack[traversal->nodes + popcount(nodes & ~lanes_below) - 1] = reference;
    if (is_hit && reference < 0)
        memory->leaves[traversal->leaves + popcount(leaves & lanes_below)] =
            (int4)(reference, interval.x, interval.y, 0);
    traversal->nodes += popcount(nodes);
    traversal->leaves += popcount(leaves);
    ++traversal->steps;
    subgroup_barrier();
}

// Each lane takes one of the gathered leaves, and stores the two strips that bound its projection, with its reference
// and its middle depth. Returns a sort key: the entry depth of the leaf's box with the lane in the lowest bits, or
// INT_MAX if the beam misses the leaf.
INLINE int project_leaves(SubgroupTraversal* traversal, const Tree* tree) {
    local SubgroupMemory* memory = traversal->memory;
    const int count = min(traversal->leaves, SUBGROUP_LANES);
    traversal->leaves -= count;
    int key = INT_MAX;
    if ((int)SUBGROUP_LANE < count) {
        local int4* slot = memory->leaves + traversal->leaves + SUBGROUP_LANE;
        const int4 found = *slot;
        global const Leaf* leaf = tree->leaves + (uint)~found.x;
        const BeamSection section = memory->section;
        const ProjectedLeaf projected = project_leaf(&section, leaf, as_float(found.y), as_float(found.z));
        const float2* corners = projected.corners;
        const float2 fourth_side = as_int(leaf->corners[3].w) < 0 ? (float2)(0) : corners[3] - corners[1];
        // A sphere gets strips that hold everything.
        const bool has_sphere = HAS_SPHERES && (as_uint(leaf->corners[2].w) & LEAF_IS_SPHERE) != 0;
        const float4 first =
            has_sphere ? (float4)(0) : strip_along(&projected, corners[1] - corners[0] + (corners[3] - corners[2]));
        const float4 second = has_sphere ? (float4)(0) : strip_along(&projected, corners[2] - corners[0] + fourth_side);
        if (!strip_culls_beam(&projected, first) && !strip_culls_beam(&projected, second))
            key = (found.y & -SUBGROUP_LANES) | SUBGROUP_LANE;
        *slot = as_int4(with_w(strip_for_rays(&projected, first), as_float(found.x)));
        memory->strips[SUBGROUP_LANE] =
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
    int pending_leaf;  // a leaf that it may hit and has yet to test, or 0
    bool may_hit;      // whether it may also hit the leaf that was offered last
} RayState;

INLINE DepthAxis depth_axis_of(local const SubgroupMemory* memory) {
    const DepthAxis depth_axis = {memory->section.axis.xyz, memory->section.origin.w};
    return depth_axis;
}

// Assigns leaves to the rays that may hit them, nearest first, until some ray would get a second one, so that many
// lanes intersect at once. Returns the depth and the reference of that second leaf, or a depth beyond the limit.
INLINE int2 assign_leaves(const SubgroupTraversal* traversal, int* key, RayState* ray_states) {
    local SubgroupMemory* memory = traversal->memory;
    for (;;) {
        const int nearest = subgroup_min(&memory->subgroup, *key);
        const int depth = nearest & -SUBGROUP_LANES;
        if (depth > traversal->limit) return (int2)(depth, 0);
        if (*key == nearest) *key = INT_MAX;
        const float4 first = as_float4(memory->leaves[traversal->leaves + nearest - depth]);
        const float4 second = memory->strips[nearest - depth];
        bool has_conflict = false;
        FOR_EACH_RAY (i) {
            const float2 position = fma(ray_states[i].slope, (float2)(second.w), ray_states[i].start);
            const bool in_first = !strip_culls_ray(first, position);
            const bool in_second = !strip_culls_ray(second, position);
            ray_states[i].may_hit = (depth <= ray_states[i].limit) & in_first & in_second;
            has_conflict |= ray_states[i].may_hit & (ray_states[i].pending_leaf != 0);
        }
        if (subgroup_ballot(&memory->subgroup, has_conflict) != 0) return (int2)(depth, as_int(first.w));
        FOR_EACH_RAY (i) {
            if (ray_states[i].may_hit) ray_states[i].pending_leaf = as_int(first.w);
        }
    }
}

INLINE void intersect_leaves(SubgroupTraversal* traversal, const Scene* scene, const Tree* tree, const Ray* rays,
                             uint ray_mask, bool any_hit, Hit* best) {
    local SubgroupMemory* memory = traversal->memory;
    int key = project_leaves(traversal, tree);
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
    int2 next;
    do {
        next = assign_leaves(traversal, &key, ray_states);
        int limit = -1;
        FOR_EACH_RAY (i) {
            RayState* state = ray_states + i;
            if (state->pending_leaf != 0 &&
                intersect_leaf(scene, tree->leaves + (uint)~state->pending_leaf, NO_INSTANCE, rays[i],
                               shear_of(rays[i].direction), ray_mask, best + i))
                state->limit = depth_limit(depth_axis_of(memory), rays[i], best[i], any_hit);
            state->pending_leaf = state->may_hit && next.x <= state->limit ? next.y : 0;
            limit = max(limit, state->limit);
        }
        traversal->limit = subgroup_max(&memory->subgroup, limit);
    } while (next.x <= traversal->limit);
    traversal->steps += any_hit ? 4 : 8;
    subgroup_barrier();
}

INLINE bool traverse_as_beam(const Scene* scene, const Tree* tree, const Ray* rays, uint ray_mask, bool any_hit,
                             Hit* best) {
    local SubgroupMemory* memory = (local SubgroupMemory*)tree->stacks + index_in_group() / SUBGROUP_LANES;
    Beam beam;
    if (!bound_rays(&memory->subgroup, rays, &beam)) return false;
    if (SUBGROUP_LANE == 0) {
        memory->slabs = slabs_of_beam(&beam);
        memory->section = section_of_beam(&beam);
        memory->stack[0] = 0;
    }
    subgroup_barrier();
    // A beam with many nodes on its stack is wide. Any-hit rays fall back sooner, as they are cheap to trace alone.
    const int max_nodes = any_hit ? SUBGROUP_LANES : SUBGROUP_STACK_ENTRIES - SUBGROUP_LANES + NODES_PER_STEP;
    SubgroupTraversal traversal = {memory, 1, 0, as_int(beam.end), 0};
    while (traversal.limit >= 0) {
        const BeamSlabs slabs = memory->slabs;
        while (traversal.nodes > 0 && traversal.leaves < LEAF_BATCH_SIZE(any_hit)) {
            if (traversal.nodes > max_nodes || traversal.steps > TEAM_STEPS) return false;
            visit_nodes(&traversal, tree, &slabs);
        }
        if (traversal.leaves == 0) break;
        intersect_leaves(&traversal, scene, tree, rays, ray_mask, any_hit, best);
    }
    return true;
}

#endif
