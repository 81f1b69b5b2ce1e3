// A sub-group (a warp, a wavefront) is a set of work-items that take every step together. Beams, refilling and stealing
// are written over the functions in this file, which have three back ends:
//
// - HAS_PTX: NVIDIA's warps of 32 lanes, in inline assembly, since its OpenCL has no sub-group functions.
// - HAS_SUBGROUPS: OpenCL's own sub-groups, of whatever size the compiler chooses.
// - Otherwise a work-group of 32 items stands in for a sub-group, and communicates through local memory.
#include "kernels/common/launch.h"
#include "kernels/common/math.h"
#include "kernels/traversal/beam_types.h"

#ifndef HAS_SUBGROUPS
#define HAS_SUBGROUPS 0
#endif

// SUBGROUP_START is the number of lanes in the work-group's earlier sub-groups.
#if HAS_SUBGROUPS
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
#define SUBGROUP_SIZE get_sub_group_size()
#define SUBGROUP_LANE get_sub_group_local_id()
#define SUBGROUP_START (get_sub_group_id() * get_max_sub_group_size())
#else
#define SUBGROUP_SIZE ((uint)WARP_LANES)
#define SUBGROUP_LANE (index_in_group() % WARP_LANES)
#define SUBGROUP_START (index_in_group() / WARP_LANES * WARP_LANES)
#endif

// SUBGROUP_LANE, read anew. What follows from it then needs no registers before this point, and NVIDIA's compiler has
// no reason to recompute it in every round of a loop.
INLINE uint read_lane(void) {
#if HAS_PTX
    uint lane;
    __asm__ volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
#else
    return SUBGROUP_LANE;
#endif
}

// A sub-group's share of the tree's local memory, of which each lane has SUBGROUP_WORDS.
#define SUBGROUP_MEMORY(tree) ((local int*)(tree)->stacks + SUBGROUP_START * SUBGROUP_WORDS)

// Whether the sub-group can use that memory. A compiler may choose any size, and may leave sub-groups part-filled.
INLINE bool is_regular_subgroup(void) {
    return HAS_SUBGROUPS == 0 ||
           (SUBGROUP_SIZE >= 8 && popcount(SUBGROUP_SIZE) == 1 && SUBGROUP_START + SUBGROUP_SIZE <= items_in_group());
}

// A word of the sub-group's own, which only the stand-in uses.
typedef local int* SubgroupScratch;

// Of the lanes for which a condition holds: how many there are, and how many of them are below this lane.
typedef struct {
    uint count;
    uint rank;
} Vote;

// After `subgroup_barrier`, all lanes can read what any wrote to local memory before it.
#if HAS_SUBGROUPS

INLINE void subgroup_barrier(void) {
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE Vote subgroup_vote(SubgroupScratch scratch, bool condition) {
    const uint own = condition;
    const Vote vote = {sub_group_reduce_add(own), sub_group_scan_exclusive_add(own)};
    return vote;
}

INLINE bool subgroup_any(SubgroupScratch scratch, bool condition) {
    return sub_group_any(condition);
}

INLINE int subgroup_min(SubgroupScratch scratch, int value) {
    return sub_group_reduce_min(value);
}

#else

#if HAS_PTX

INLINE void subgroup_barrier(void) {
    __asm__ volatile("bar.warp.sync 0xffffffff;" ::: "memory");
}

INLINE uint subgroup_ballot(SubgroupScratch scratch, bool condition) {
    uint lanes;
    __asm__ volatile("{.reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff;}"
                     : "=r"(lanes)
                     : "r"((uint)condition));
    return lanes;
}

INLINE int subgroup_min(SubgroupScratch scratch, int value) {
#if HAS_WARP_REDUCTIONS
    __asm__ volatile("redux.sync.min.s32 %0, %0, 0xffffffff;" : "+r"(value));
#else
#pragma unroll
    for (int distance = 1; distance < WARP_LANES; distance *= 2) {
        int other;
        __asm__ volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, 0xffffffff;" : "=r"(other) : "r"(value), "r"(distance));
        value = min(value, other);
    }
#endif
    return value;
}

#else

INLINE void subgroup_barrier(void) {
    barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void reset_reduction(SubgroupScratch scratch, int value) {
    subgroup_barrier();
    if (SUBGROUP_LANE == 0) *scratch = value;
    subgroup_barrier();
}

INLINE uint subgroup_ballot(SubgroupScratch scratch, bool condition) {
    reset_reduction(scratch, 0);
    if (condition) atomic_or(scratch, as_int(1U << SUBGROUP_LANE));
    subgroup_barrier();
    return as_uint(*scratch);
}

INLINE int subgroup_min(SubgroupScratch scratch, int value) {
    reset_reduction(scratch, INT_MAX);
    atomic_min(scratch, value);
    subgroup_barrier();
    return *scratch;
}

#endif

INLINE Vote subgroup_vote(SubgroupScratch scratch, bool condition) {
    const uint lanes = subgroup_ballot(scratch, condition);
#if HAS_PTX
    uint below;
    __asm__("mov.u32 %0, %%lanemask_lt;" : "=r"(below));
#else
    const uint below = (1U << SUBGROUP_LANE) - 1;
#endif
    const Vote vote = {popcount(lanes), popcount(lanes & below)};
    return vote;
}

INLINE bool subgroup_any(SubgroupScratch scratch, bool condition) {
    return subgroup_ballot(scratch, condition) != 0;
}

#endif

INLINE int subgroup_max(SubgroupScratch scratch, int value) {
#if HAS_WARP_REDUCTIONS
    __asm__ volatile("redux.sync.max.s32 %0, %0, 0xffffffff;" : "+r"(value));
    return value;
#else
    return ~subgroup_min(scratch, ~value);
#endif
}

INLINE uint subgroup_max_unsigned(SubgroupScratch scratch, uint value) {
#if HAS_WARP_REDUCTIONS
    __asm__ volatile("redux.sync.max.u32 %0, %0, 0xffffffff;" : "+r"(value));
    return value;
#else
    return subgroup_max(scratch, value ^ INT_MIN) ^ INT_MIN;
#endif
}

// The value that another lane has. `words` has one for each lane, since OpenCL's own shuffle is a further extension.
INLINE int subgroup_shuffle(local int* words, int value, uint lane) {
#if HAS_PTX
    __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, 0xffffffff;" : "+r"(value) : "r"(lane));
#else
    words[SUBGROUP_LANE] = value;
    subgroup_barrier();
    value = words[lane];
    subgroup_barrier();
#endif
    return value;
}
