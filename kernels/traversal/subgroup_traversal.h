// Frustum traversal, for GPUs: a sub-group traverses the BVH once for all its rays. Each lane tests one child of one of
// the nodes on top of the sub-group's stack against the beam. Leaves are gathered in batches, and then the rays
// intersect them, nearest first.
#include "kernels/traversal/beam_leaf_culling.h"
#include "kernels/traversal/traverse.h"

#if BEAMS && !IS_PACKET

#define LANE_COUNT ((int)SUBGROUP_SIZE)
#define NODES_PER_STEP (LANE_COUNT / NODE_WIDTH)
// A ray has a bit for each leaf of a batch.
#define MAX_BATCH min(LANE_COUNT, 32)
// How many leaves are gathered before the rays test them.
#define MIN_BATCH (MAX_BATCH * 3 / 4)
// How many leaves the rays are offered at a time.
#define OFFERED_LEAVES 4

// After this many steps a sub-group of 32 lanes falls back to single-ray traversal, and a narrower one after more. An
// any-hit ray is cheap to trace alone, so its beam gives up soon. Among instances a beam's steps cost more.
#ifndef TEAM_STEPS
#define TEAM_STEPS (any_hit ? 24 : TWO_LEVEL ? 320 : 1024)
#endif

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
    Beam beam;
    int scratch;
} BeamMemory;

// The traversal's state, which is uniform across the lanes.
typedef struct {
    local BeamMemory* memory;
    // Two for each lane: the bits of the depths at which the beam enters and leaves a leaf's box, its instance and its
    // reference. A batch that is taken from their end leaves its strips' normals there.
    local int4* gathered;
    // One for each lane, in the batch's order: the strips' centres, their depth, and the bits of the least depth of a
    // hit. That is INT_MAX after the last leaf.
    local float4* batch;
    local PlacedReference* batch_leaves;
    local PlacedReference* stack;
    int nodes;   // on the stack
    int leaves;  // gathered
    int limit;   // the greatest of its rays' limits
    int steps;
    float padding;  // for a box that is transformed to the world: the most that any instance so far needs
} SubgroupTraversal;

INLINE int max_limit(SubgroupScratch scratch, const RayDepth* depths) {
    int limit = depths[0].limit;
    FOR_EACH_RAY (i) limit = max(limit, depths[i].limit);
    return subgroup_max(scratch, limit);
}

// The lanes that voted come first in this order, and then the others.
INLINE uint place_after_vote(Vote vote, bool has_voted) {
    return has_voted ? vote.rank : vote.count + SUBGROUP_LANE - vote.rank;
}

// Of the lanes that voted, how many have a lesser depth than this lane.
INLINE uint rank_by_depth(const SubgroupTraversal* traversal, Vote vote, bool has_voted, int depth) {
    local int* keys = (local int*)traversal->batch;
    const int key = has_voted ? (depth & -LANE_COUNT) | SUBGROUP_LANE : INT_MAX;
    keys[place_after_vote(vote, has_voted)] = key;
    subgroup_barrier();
    uint rank = 0;
#pragma unroll 1
    for (uint i = 0; i < vote.count; i += 4) {
        const uint4 is_nearer = as_uint4(*(local int4*)(keys + i) - key) >> 31;
        rank += is_nearer.x + is_nearer.y + is_nearer.z + is_nearer.w;
    }
    return rank;
}

// The root would leave most lanes idle for a step, so the traversal starts at its children if all of them are nodes.
INLINE void push_root(SubgroupTraversal* traversal, int root, int child) {
    const bool starts_below = !subgroup_any(&traversal->memory->scratch, child < 0);
    if (SUBGROUP_LANE < NODE_WIDTH) traversal->stack[SUBGROUP_LANE] = PLACED(starts_below ? child : root, NO_INSTANCE);
    traversal->nodes = starts_below ? NODE_WIDTH : 1;
    subgroup_barrier();
}

// Visits nodes until there is a batch of leaves, or the stack is empty or has more than `max_nodes`. The beam stays in
// world space, where it meets the box around each of an instance's boxes. So the lanes of one step may be in different
// instances.
INLINE void gather_leaves(SubgroupTraversal* traversal, const Scene* scene, const Tree* tree, uint ray_mask,
                          bool any_hit, uint max_nodes) {
    const SubgroupScratch scratch = &traversal->memory->scratch;
    local const Beam* beam = &traversal->memory->beam;
    const float4 slabs[] = {beam->slabs[0], beam->slabs[1], beam->slabs[2]};
    const float3 width = (float3)(beam->shape[0].z, beam->shape[1].z, beam->shape[2].z);
    const uint lane = read_lane();
    const uint child = lane % NODE_WIDTH;
    while ((uint)traversal->nodes - 1 < max_nodes && traversal->leaves < MIN_BATCH) {
        const int slot = traversal->nodes - 1 - (int)(lane / NODE_WIDTH);
        const PlacedReference node = traversal->stack[max(slot, 0)];
        traversal->nodes = max(traversal->nodes - NODES_PER_STEP, 0);
        global const uint* words = (global const uint*)(tree->nodes + (uint)REFERENCE_IN(node));
        float3 center = center_of_child(words, NODE_WIDTH, child);
        float3 extent = extent_of_child(words, NODE_WIDTH, child);
        int reference = words[reference_word(NODE_WIDTH, child)];
        int instance = INSTANCE_IN(node);
        if (is_instanced(instance)) {
            global const float4* rows = instance_of(scene, instance)->to_world;
            center = (float3)(affine(rows[0], center), affine(rows[1], center), affine(rows[2], center));
            extent =
                transform_by_rows(fabs(rows[0].xyz), fabs(rows[1].xyz), fabs(rows[2].xyz), extent) + traversal->padding;
        }
        // The boxes' padding covers the rounding of a common origin, as it does a single ray's.
        if (COMMON_ORIGIN == 0) extent += width;
        const int2 interval = intersect_beam_box(slabs, center, extent, traversal->limit);
        bool is_hit = slot >= 0 && interval.x <= interval.y;
#if TWO_LEVEL
        // A flattened instance may lose the negative extent of an absent child.
        is_hit = is_hit && reference != NO_REFERENCE;
        const bool enters = is_hit && is_tlas_leaf(tree, reference);
        if (subgroup_any(scratch, enters)) {
            float padding = traversal->padding;
            if (enters) {
                global const Leaf* tlas_leaf = leaf_at(tree, reference);
                const float4 subtree = tlas_leaf->corners[2];
                instance = as_int(tlas_leaf->corners[3].w);
                reference = as_int(subtree.x);
                is_hit = (as_uint(subtree.y) & ray_mask) != 0;
                if (is_hit) padding = fmax(padding, subtree.z);
            }
            traversal->padding = as_float(subgroup_max(scratch, as_int(padding)));
        }
#endif

        subgroup_barrier();  // every lane has read its node from the stack
        const bool has_node = is_hit && reference >= 0;
        const bool has_leaf = is_hit && reference < 0;
        const Vote nodes = subgroup_vote(scratch, has_node);
        const Vote leaves = subgroup_vote(scratch, has_leaf);
        if (has_leaf)
            traversal->gathered[traversal->leaves + leaves.rank] = (int4)(interval.x, interval.y, instance, reference);
        traversal->leaves += leaves.count;
        traversal->nodes += nodes.count;
        // The order matters only if the next step cannot take all the nodes.
        const bool sorts = !any_hit && traversal->nodes > NODES_PER_STEP;
        const uint rank = sorts ? rank_by_depth(traversal, nodes, has_node, interval.x) : nodes.rank;
        if (has_node) traversal->stack[traversal->nodes - 1 - rank] = PLACED(reference, instance);
        ++traversal->steps;
        subgroup_barrier();
    }
}

// Each lane takes one of the gathered leaves. Those that the beam may hit become the batch, nearest first.
INLINE void make_batch(SubgroupTraversal* traversal, const Scene* scene, const Tree* tree, const BeamSection* section,
                       bool any_hit) {
    const int count = min(traversal->leaves, MAX_BATCH);
    traversal->leaves -= count;
    local int4* slots = traversal->gathered + traversal->leaves;
    const int4 found = slots[min((int)SUBGROUP_LANE, count - 1)];
    const Leaf leaf = placed_leaf(scene, leaf_at(tree, found.w), found.z);
    LeafStrips strips;
    const bool may_hit = find_strips(section, &leaf, as_float(found.x), as_float(found.y), &strips);
    const bool is_kept = may_hit && (int)SUBGROUP_LANE < count;
    const Vote kept = subgroup_vote(&traversal->memory->scratch, is_kept);
    uint place = place_after_vote(kept, is_kept);
    if (!any_hit) {
        const uint rank = rank_by_depth(traversal, kept, is_kept, found.x);
        if (is_kept) place = rank;
    }
    subgroup_barrier();
    const int depth = !is_kept ? INT_MAX : any_hit ? 0 : found.x & -LANE_COUNT;
    slots[place] = as_int4(strips.normals);
    traversal->batch[place] =
        (float4)(is_kept ? strips.centers.x : INFINITY, strips.centers.y, strips.depth, as_float(depth));
    traversal->batch_leaves[place] = PLACED(found.w, found.z);
    subgroup_barrier();
}

// Adds a few leaves of the batch, from `first` on, to the candidates of the rays that may hit them.
INLINE void offer_leaves(const SubgroupTraversal* traversal, int first, const ProjectedRay* rays, uint* candidates) {
    uint bits[RAYS_PER_ITEM] = {0};
#pragma unroll
    for (int leaf = 0; leaf < OFFERED_LEAVES; ++leaf) {
        const float4 rest = traversal->batch[first + leaf];
        const LeafStrips strips = {as_float4(traversal->gathered[traversal->leaves + first + leaf]), rest.xy, rest.z};
        FOR_EACH_RAY (i) {
            if (strips_hold_ray(&strips, rays[i])) bits[i] += 1U << leaf;
        }
    }
    FOR_EACH_RAY (i) candidates[i] |= bits[i] << first;
}

// Intersects a ray with the nearest of its candidates, and drops those that it has no more use for.
INLINE void intersect_candidate(const SubgroupTraversal* traversal, const Scene* scene, const Tree* tree,
                                const Ray* own, float3 origin, uint ray_mask, bool any_hit, uint* candidates,
                                RayDepth* depth, Hit* best) {
    const uint nearest = pop_lowest_bit(candidates);
    const PlacedReference leaf = traversal->batch_leaves[nearest];
    // What follows from the direction is computed for each test, since it would take too many registers between them.
    const Ray ray = {origin, kept_in_registers(own->direction), own->t_min, own->t_max, own->t_min_glass, own->advance};
    if (as_int(traversal->batch[nearest].w) <= depth->limit &&
        intersect_leaf(scene, leaf_at(tree, REFERENCE_IN(leaf)), INSTANCE_IN(leaf), ray, shear_of(ray.direction),
                       ray_mask, best)) {
        if (NAMES_LEAVES) best->v = as_float(REFERENCE_IN(leaf));
        limit_depth(depth, best->t);
        if (any_hit) depth->limit = -1;
    }
    const int next_depth = any_hit ? 0 : as_int(traversal->batch[lowest_bit(*candidates) % MAX_BATCH].w);
    if (next_depth > depth->limit) *candidates = 0;
}

// Leaves are offered until every ray has a candidate, so that many lanes intersect at once.
INLINE void intersect_batch(SubgroupTraversal* traversal, const Scene* scene, const Tree* tree, const Ray* rays,
                            RayDepth* depths, uint ray_mask, bool any_hit, Hit* best) {
    const SubgroupScratch scratch = &traversal->memory->scratch;
    const BeamSection section = section_of_beam(&traversal->memory->beam);
    make_batch(traversal, scene, tree, &section, any_hit);
    ProjectedRay projected[RAYS_PER_ITEM];
    uint candidates[RAYS_PER_ITEM];  // a bit for each leaf that the ray may hit, and has yet to test
    FOR_EACH_RAY (i) {
        project_ray(&section, rays[i], depths[i], projected + i);
        candidates[i] = 0;
    }
    for (int offered = 0;;) {
        const int depth = offered < MAX_BATCH ? as_int(traversal->batch[offered].w) : INT_MAX;
        int idle_limit = -1;
        uint any_candidates = 0;
        FOR_EACH_RAY (i) {
            idle_limit = max(idle_limit, candidates[i] == 0 ? depths[i].limit : -1);
            any_candidates |= candidates[i];
        }
        if (subgroup_any(scratch, depth <= idle_limit)) {
            offer_leaves(traversal, offered, projected, candidates);
            offered += OFFERED_LEAVES;
        } else if (subgroup_any(scratch, any_candidates != 0)) {
            FOR_EACH_RAY (i) {
                if (candidates[i] != 0)
                    intersect_candidate(traversal, scene, tree, rays + i, rays[COMMON_ORIGIN ? 0 : i].origin, ray_mask,
                                        any_hit, candidates + i, depths + i, best + i);
                subgroup_barrier();
            }
        } else {
            break;
        }
    }
    traversal->limit = max_limit(scratch, depths);
    traversal->steps += any_hit ? 4 : 8;
    subgroup_barrier();
}

INLINE bool traverse_as_beam(const Scene* scene, const Tree* tree, const Ray* rays, uint ray_mask, bool any_hit,
                             Hit* best) {
    if (!is_regular_subgroup()) return false;
    const int root = TWO_LEVEL ? tree->tlas.root : 0;
    const int child_of_root =
        ((global const int*)(tree->nodes + root))[reference_word(NODE_WIDTH, SUBGROUP_LANE % NODE_WIDTH)];
    local int* words = SUBGROUP_MEMORY(tree);
    local BeamMemory* memory = (local BeamMemory*)words;
    SubgroupTraversal traversal = {memory, (local int4*)(memory + 1)};
    traversal.batch = (local float4*)(traversal.gathered + 2 * LANE_COUNT);
    traversal.batch_leaves = (local PlacedReference*)(traversal.batch + LANE_COUNT);
    traversal.stack = traversal.batch_leaves + LANE_COUNT;
    RayDepth depths[RAYS_PER_ITEM];
    FOR_EACH_RAY (i) start_depth(depths + i, rays[i]);
    traversal.limit = max_limit(&memory->scratch, depths);
    if (traversal.limit < 0) return true;
    if (!bound_rays(&memory->scratch, rays, depths, traversal.limit, &memory->beam)) return false;
    push_root(&traversal, root, child_of_root);

    // A beam with many nodes on its stack is wide. Any-hit rays fall back sooner, as they are cheap to trace alone.
    const int room = (local PlacedReference*)(words + LANE_COUNT * SUBGROUP_WORDS) - traversal.stack;
    const int max_nodes = min(room - LANE_COUNT + NODES_PER_STEP, any_hit ? 32 / RAYS_PER_ITEM : INT_MAX);
    for (;;) {
        gather_leaves(&traversal, scene, tree, ray_mask, any_hit, max_nodes);
        if (traversal.nodes > max_nodes) return false;
        if (traversal.leaves == 0) return true;
        intersect_batch(&traversal, scene, tree, rays, depths, ray_mask, any_hit, best);
        if (traversal.limit < 0 || traversal.nodes + traversal.leaves == 0) return true;
        if (traversal.steps > TEAM_STEPS * WARP_LANES / LANE_COUNT) return false;
    }
}

#endif
