// A GPU's team walks the tree once for all its rays. Each lane tests one child of one of the nodes on top of the team's
// stack against the beam. Leaves are gathered, and then the rays test them, nearest first.
#include "kernels/traversal/outline.h"
#include "kernels/traversal/traverse.h"

#if BEAMS && !IS_ALONE

// So many gathered leaves are worth testing. A shadow ray may end at any, so it waits for fewer.
#define ENOUGH_LEAVES(any_hit) ((any_hit) ? TEAM_LANES / 2 : TEAM_LANES)

// After so many steps a team hands over to single rays. A launch lasts as long as its slowest team.
#ifndef TEAM_STEPS
#define TEAM_STEPS (any_hit ? 24 : IS_TANGLED ? 256 : 56)
#endif

#define TEAM_STACK_ENTRIES 144
#define NODES_AT_ONCE (TEAM_LANES / NODE_WIDTH)

typedef struct {
    Team team;
    BeamSlabs slabs;
    BeamSection section;
    int4 leaves[2 * TEAM_LANES];  // a reference, and the bits of the depths at which the beam enters and leaves
    float4 strips[TEAM_LANES];
    int stack[TEAM_STACK_ENTRIES];
} TeamMemory;

typedef char team_memory_fits[sizeof(TeamMemory) == 4 * TEAM_WORDS * TEAM_LANES ? 1 : -1];

// What all lanes agree on.
typedef struct {
    local TeamMemory* memory;
    int nodes;   // on the stack
    int leaves;  // gathered
    int limit;   // the greatest `limit_of` its rays
    int steps;
} TeamWalk;

// A low side that falls never leaves a box behind. It has yet to reach it.
INLINE int2 with_low_side(int2 stretch, float depth, float per_low) {
    return per_low > 0 ? (int2)(stretch.x, min(stretch.y, as_int(depth)))
                       : (int2)(max(stretch.x, as_int(depth)), stretch.y);
}

// The bits of the depths at which the beam enters and leaves a box, no farther than `limit`.
INLINE int2 cross_box(const BeamSlabs* slabs, float3 center, float3 extent, int limit) {
    const float3 flip = (float3)(slabs->per_high.w, slabs->high_start.w, slabs->per_low.w);
    const int3 in = as_int3(fma(fma(center, flip, -extent), slabs->per_high.xyz, slabs->high_start.xyz));
    const float3 low = fma(fma(center, flip, extent), slabs->per_low.xyz, slabs->low_start.xyz);
    int2 stretch = (int2)(max(max(in.x, in.y), max(in.z, 0)), limit);
    stretch = with_low_side(stretch, low.x, slabs->per_low.x);
    stretch = with_low_side(stretch, low.y, slabs->per_low.y);
    return with_low_side(stretch, low.z, slabs->per_low.z);
}

INLINE void open_nodes(TeamWalk* walk, const Tree* tree, const BeamSlabs* slabs) {
    local TeamMemory* memory = walk->memory;
    const uint child = TEAM_LANE % NODE_WIDTH;
    const int place = walk->nodes - 1 - (int)(TEAM_LANE / NODE_WIDTH);
    global const uint* words = (global const uint*)(tree->nodes + (uint)memory->stack[max(place, 0)]);
    walk->nodes = max(walk->nodes - NODES_AT_ONCE, 0);

    const uint shift = 16 - extent_shift(NODE_WIDTH, child);
    const float3 center =
        as_float3((uint3)(words[center_word(NODE_WIDTH, child, 0)], words[center_word(NODE_WIDTH, child, 1)],
                          words[center_word(NODE_WIDTH, child, 2)]));
    const float3 extent = as_float3((uint3)(words[extent_word(NODE_WIDTH, child, 0)] << shift,
                                            words[extent_word(NODE_WIDTH, child, 1)] << shift,
                                            words[extent_word(NODE_WIDTH, child, 2)] << shift));
    const int reference = words[reference_word(NODE_WIDTH, child)];
    const int2 stretch = cross_box(slabs, center, extent, walk->limit);
    const bool is_met = place >= 0 && stretch.x <= stretch.y;

    const uint below = (1U << TEAM_LANE) - 1;
    const uint nodes = team_lanes_where(&memory->team, is_met && reference >= 0);
    const uint leaves = team_lanes_where(&memory->team, is_met && reference < 0);
    if (is_met && reference >= 0) memory->stack[walk->nodes + popcount(nodes & ~below) - 1] = reference;
    if (is_met && reference < 0)
        memory->leaves[walk->leaves + popcount(leaves & below)] = (int4)(reference, stretch.x, stretch.y, 0);
    walk->nodes += popcount(nodes);
    walk->leaves += popcount(leaves);
    ++walk->steps;
    team_barrier();
}

// Each lane takes one of the gathered leaves, and writes down the two strips that hold its outline, with its reference
// and its middle depth. Returns the depth of its box with the lane in the lowest bits, or INT_MAX if the beam passes it
// by.
INLINE int outline_leaves(TeamWalk* walk, const Tree* tree) {
    local TeamMemory* memory = walk->memory;
    const int count = min(walk->leaves, TEAM_LANES);
    walk->leaves -= count;
    int key = INT_MAX;
    if ((int)TEAM_LANE < count) {
        local int4* place = memory->leaves + walk->leaves + TEAM_LANE;
        const int4 found = *place;
        global const Leaf* leaf = tree->leaves + (uint)~found.x;
        const BeamSection section = memory->section;
        const Outline outline = outline_of(&section, leaf, as_float(found.y), as_float(found.z));
        const float2* corners = outline.corners;
        const float2 fourth_side = as_int(leaf->corners[3].w) < 0 ? (float2)(0) : corners[3] - corners[1];
        // A sphere gets strips that hold everything.
        const bool is_round = HAS_SPHERES && (as_uint(leaf->corners[2].w) & LEAF_IS_SPHERE) != 0;
        const float4 first =
            is_round ? (float4)(0) : strip_along(&outline, corners[1] - corners[0] + (corners[3] - corners[2]));
        const float4 second = is_round ? (float4)(0) : strip_along(&outline, corners[2] - corners[0] + fourth_side);
        if (!is_beside_beam(&outline, first) && !is_beside_beam(&outline, second))
            key = (found.y & -TEAM_LANES) | TEAM_LANE;
        *place = as_int4(with_w(strip_for_rays(&outline, first), as_float(found.x)));
        memory->strips[TEAM_LANE] =
            with_w(strip_for_rays(&outline, second), 0.5f * (as_float(found.y) + as_float(found.z)));
    }
    team_barrier();
    return key;
}

// A ray, while it goes through the outlined leaves.
typedef struct {
    float2 start;  // in the beam's section, at depth 0
    float2 slope;
    int limit;
    int held;    // a leaf that it may hit and has yet to test, or 0
    bool wants;  // the last leaf too
} Seeker;

INLINE Depths depths_of(local const TeamMemory* memory) {
    const Depths depths = {memory->section.axis.xyz, memory->section.origin.w};
    return depths;
}

// Hands out leaves, nearest first, until a ray wants a second one, so that many are tested at once. Returns the depth
// and the reference of that leaf, or a depth beyond the limit.
INLINE int2 hand_out_leaves(const TeamWalk* walk, int* key, Seeker* seekers) {
    local TeamMemory* memory = walk->memory;
    for (;;) {
        const int nearest = team_min(&memory->team, *key);
        const int depth = nearest & -TEAM_LANES;
        if (depth > walk->limit) return (int2)(depth, 0);
        if (*key == nearest) *key = INT_MAX;
        const float4 first = as_float4(memory->leaves[walk->leaves + nearest - depth]);
        const float4 second = memory->strips[nearest - depth];
        bool clashes = false;
        FOR_EACH_RAY (i) {
            const float2 place = fma(seekers[i].slope, (float2)(second.w), seekers[i].start);
            const bool in_first = !is_beside_ray(first, place);
            const bool in_second = !is_beside_ray(second, place);
            seekers[i].wants = (depth <= seekers[i].limit) & in_first & in_second;
            clashes |= seekers[i].wants & (seekers[i].held != 0);
        }
        if (team_lanes_where(&memory->team, clashes) != 0) return (int2)(depth, as_int(first.w));
        FOR_EACH_RAY (i) {
            if (seekers[i].wants) seekers[i].held = as_int(first.w);
        }
    }
}

INLINE void test_leaves(TeamWalk* walk, const Scene* scene, const Tree* tree, const Ray* rays, uint stops, bool any_hit,
                        Hit* best) {
    local TeamMemory* memory = walk->memory;
    int key = outline_leaves(walk, tree);
    const BeamSection section = memory->section;
    Seeker seekers[RAYS_PER_ITEM];
    FOR_EACH_RAY (i) {
        const float2 slope =
            in_section(&section, rays[i].direction) * reciprocal(dot3(rays[i].direction, section.axis.xyz));
        const float2 start =
            in_section(&section, rays[i].origin - section.origin.xyz) - slope * depth_at(depths_of(memory), rays[i], 0);
        seekers[i].start = FANS ? (float2)(0) : start;
        seekers[i].slope = slope;
        seekers[i].limit = limit_of(depths_of(memory), rays[i], best[i], any_hit);
        seekers[i].held = 0;
        seekers[i].wants = false;
    }
    int2 next;
    do {
        next = hand_out_leaves(walk, &key, seekers);
        int limit = -1;
        FOR_EACH_RAY (i) {
            Seeker* own = seekers + i;
            if (own->held != 0 && visit_leaf(scene, tree->leaves + (uint)~own->held, NO_INSTANCE, rays[i],
                                             shear_of(rays[i].direction), stops, best + i))
                own->limit = limit_of(depths_of(memory), rays[i], best[i], any_hit);
            own->held = own->wants && next.x <= own->limit ? next.y : 0;
            limit = max(limit, own->limit);
        }
        walk->limit = team_max(&memory->team, limit);
    } while (next.x <= walk->limit);
    walk->steps += any_hit ? 4 : 8;
    team_barrier();
}

INLINE bool walk_as_beam(const Scene* scene, const Tree* tree, const Ray* rays, uint stops, bool any_hit, Hit* best) {
    local TeamMemory* memory = (local TeamMemory*)tree->stacks + index_in_group() / TEAM_LANES;
    Beam beam;
    if (!bound_rays(&memory->team, rays, &beam)) return false;
    if (TEAM_LANE == 0) {
        memory->slabs = slabs_of_beam(&beam);
        memory->section = section_of_beam(&beam);
        memory->stack[0] = 0;
    }
    team_barrier();
    // A beam with many nodes open is wide, and a shadow ray is soon traced alone.
    const int most_nodes = any_hit ? TEAM_LANES : TEAM_STACK_ENTRIES - TEAM_LANES + NODES_AT_ONCE;
    TeamWalk walk = {memory, 1, 0, as_int(beam.end), 0};
    while (walk.limit >= 0) {
        const BeamSlabs slabs = memory->slabs;
        while (walk.nodes > 0 && walk.leaves < ENOUGH_LEAVES(any_hit)) {
            if (walk.nodes > most_nodes || walk.steps > TEAM_STEPS) return false;
            open_nodes(&walk, tree, &slabs);
        }
        if (walk.leaves == 0) break;
        test_leaves(&walk, scene, tree, rays, stops, any_hit, best);
    }
    return true;
}

#endif
