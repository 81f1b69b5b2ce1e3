// A sub-group (a warp, a wavefront) is the set of work-items that share a beam, and take every step together. OpenCL
// 1.2 has no sub-group functions, so this file has its own ballot, reductions, broadcast and barrier. On a CPU a
// sub-group is one work-item. With HAS_WARP_REDUCTIONS it is one of NVIDIA's warps. Otherwise it is a whole work-group,
// which communicates through local memory. On an H100 that last form has 0.8 to 1.4 times the speed of single primary
// rays, so other GPUs leave beams to the tuner.
#include "kernels/common/launch.h"
#include "kernels/common/math.h"
#include "kernels/traversal/beam_types.h"

#define IS_CPU_PACKET (NODE_WIDTH == 8)
#define SUBGROUP_SIZE (IS_CPU_PACKET ? 1 : SUBGROUP_LANES)
#define SUBGROUP_LANE (index_in_group() % SUBGROUP_SIZE)

// A loop body with no branch must not build a struct and then copy it. Once the loop is unrolled, Mesa 25.0 overlooks
// that the copy reads the struct, and drops the stores of all rounds but the last.
#if IS_CPU_PACKET
#define FOR_EACH_RAY(i) _Pragma("unroll 1") for (int i = 0; i < RAYS_PER_ITEM; ++i)
#else
#define FOR_EACH_RAY(i) _Pragma("unroll") for (int i = 0; i < RAYS_PER_ITEM; ++i)
#endif

typedef struct {
    float4 vectors[2];
    int reduction;
} SubgroupScratch;

#if HAS_PTX
INLINE uint warp_ballot(bool condition) {
    uint lanes;
    __asm__ volatile("{.reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff;}"
                     : "=r"(lanes)
                     : "r"((uint)condition));
    return lanes;
}
#endif

#if IS_CPU_PACKET

INLINE uint subgroup_ballot(local SubgroupScratch* subgroup, bool condition) {
    return condition;
}

INLINE int subgroup_min(local SubgroupScratch* subgroup, int value) {
    return value;
}

INLINE int subgroup_max(local SubgroupScratch* subgroup, int value) {
    return value;
}

#elif HAS_WARP_REDUCTIONS

// What a lane wrote to local memory before this, all can read after it.
INLINE void subgroup_barrier(void) {
    __asm__ volatile("bar.warp.sync 0xffffffff;" ::: "memory");
}

INLINE uint subgroup_ballot(local SubgroupScratch* subgroup, bool condition) {
    return warp_ballot(condition);
}

INLINE int subgroup_min(local SubgroupScratch* subgroup, int value) {
    __asm__ volatile("redux.sync.min.s32 %0, %0, 0xffffffff;" : "+r"(value));
    return value;
}

INLINE int subgroup_max(local SubgroupScratch* subgroup, int value) {
    __asm__ volatile("redux.sync.max.s32 %0, %0, 0xffffffff;" : "+r"(value));
    return value;
}

#else

INLINE void subgroup_barrier(void) {
    barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void reset_reduction(local SubgroupScratch* subgroup, int value) {
    subgroup_barrier();
    if (SUBGROUP_LANE == 0) subgroup->reduction = value;
    subgroup_barrier();
}

INLINE uint subgroup_ballot(local SubgroupScratch* subgroup, bool condition) {
    reset_reduction(subgroup, 0);
    if (condition) atomic_or(&subgroup->reduction, as_int(1U << SUBGROUP_LANE));
    subgroup_barrier();
    return as_uint(subgroup->reduction);
}

INLINE int subgroup_min(local SubgroupScratch* subgroup, int value) {
    reset_reduction(subgroup, INT_MAX);
    atomic_min(&subgroup->reduction, value);
    subgroup_barrier();
    return subgroup->reduction;
}

INLINE int subgroup_max(local SubgroupScratch* subgroup, int value) {
    return ~subgroup_min(subgroup, ~value);
}

#endif

// Maps the bits of floats to integers that order as the floats do. It is its own inverse.
INLINE int to_ordered_bits(int bits) {
    return bits ^ (bits >> 31 & INT_MAX);
}

INLINE float subgroup_fmin(local SubgroupScratch* subgroup, float value) {
    return as_float(to_ordered_bits(subgroup_min(subgroup, to_ordered_bits(as_int(value)))));
}

INLINE float3 subgroup_fmin3(local SubgroupScratch* subgroup, float3 v) {
    const float x = subgroup_fmin(subgroup, v.x);
    const float y = subgroup_fmin(subgroup, v.y);
    return (float3)(x, y, subgroup_fmin(subgroup, v.z));
}

// Broadcasts two vectors from the highest lane in the mask `lanes` to all lanes.
INLINE void subgroup_broadcast(local SubgroupScratch* subgroup, uint lanes, float3* first, float3* second) {
#if !IS_CPU_PACKET
    if (SUBGROUP_LANE == 31 - clz(lanes)) {
        subgroup->vectors[0] = with_w(*first, 0);
        subgroup->vectors[1] = with_w(*second, 0);
    }
    subgroup_barrier();
    *first = subgroup->vectors[0].xyz;
    *second = subgroup->vectors[1].xyz;
#endif
}
