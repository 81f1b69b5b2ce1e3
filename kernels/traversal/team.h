// A team is the work-items that share a beam, and take every step together. On a CPU it is one item. With
// HAS_WARP_REDUCTIONS it is one of NVIDIA's warps. Else it is a whole work-group, which agrees through local memory.
#include "kernels/common/launch.h"
#include "kernels/common/math.h"
#include "kernels/traversal/beam_types.h"

#define IS_ALONE (NODE_WIDTH == 8)
#define TEAM_SIZE (IS_ALONE ? 1 : TEAM_LANES)
#define TEAM_LANE (index_in_group() % TEAM_SIZE)

// A body with no branch must not build a struct and then copy it. Once the loop is unrolled, Mesa 25.0 overlooks that
// the copy reads the struct, and drops the stores of all rounds but the last.
#if IS_ALONE
#define FOR_EACH_RAY(i) _Pragma("unroll 1") for (int i = 0; i < RAYS_PER_ITEM; ++i)
#else
#define FOR_EACH_RAY(i) _Pragma("unroll") for (int i = 0; i < RAYS_PER_ITEM; ++i)
#endif

typedef struct {
    float4 vectors[2];
    int cell;
} Team;

#if HAS_PTX
INLINE uint warp_lanes_where(bool condition) {
    uint lanes;
    __asm__ volatile("{.reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff;}"
                     : "=r"(lanes)
                     : "r"((uint)condition));
    return lanes;
}
#endif

#if IS_ALONE

INLINE uint team_lanes_where(local Team* team, bool condition) {
    return condition;
}

INLINE int team_min(local Team* team, int value) {
    return value;
}

INLINE int team_max(local Team* team, int value) {
    return value;
}

#elif HAS_WARP_REDUCTIONS

// What a lane wrote to local memory before this, all can read after it.
INLINE void team_barrier(void) {
    __asm__ volatile("bar.warp.sync 0xffffffff;" ::: "memory");
}

INLINE uint team_lanes_where(local Team* team, bool condition) {
    return warp_lanes_where(condition);
}

INLINE int team_min(local Team* team, int value) {
    __asm__ volatile("redux.sync.min.s32 %0, %0, 0xffffffff;" : "+r"(value));
    return value;
}

INLINE int team_max(local Team* team, int value) {
    __asm__ volatile("redux.sync.max.s32 %0, %0, 0xffffffff;" : "+r"(value));
    return value;
}

#else

INLINE void team_barrier(void) {
    barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void reset_cell(local Team* team, int value) {
    team_barrier();
    if (TEAM_LANE == 0) team->cell = value;
    team_barrier();
}

INLINE uint team_lanes_where(local Team* team, bool condition) {
    reset_cell(team, 0);
    if (condition) atomic_or(&team->cell, as_int(1U << TEAM_LANE));
    team_barrier();
    return as_uint(team->cell);
}

INLINE int team_min(local Team* team, int value) {
    reset_cell(team, INT_MAX);
    atomic_min(&team->cell, value);
    team_barrier();
    return team->cell;
}

INLINE int team_max(local Team* team, int value) {
    return ~team_min(team, ~value);
}

#endif

// Makes the bits of floats order as the floats do, and back.
INLINE int in_order(int bits) {
    return bits ^ (bits >> 31 & INT_MAX);
}

INLINE float team_least(local Team* team, float value) {
    return as_float(in_order(team_min(team, in_order(as_int(value)))));
}

INLINE float3 team_least3(local Team* team, float3 v) {
    const float x = team_least(team, v.x);
    const float y = team_least(team, v.y);
    return (float3)(x, y, team_least(team, v.z));
}

// Gives every lane the two vectors of the highest of those lanes.
INLINE void team_share(local Team* team, uint lanes, float3* first, float3* second) {
#if !IS_ALONE
    if (TEAM_LANE == 31 - clz(lanes)) {
        team->vectors[0] = with_w(*first, 0);
        team->vectors[1] = with_w(*second, 0);
    }
    team_barrier();
    *first = team->vectors[0].xyz;
    *second = team->vectors[1].xyz;
#endif
}
