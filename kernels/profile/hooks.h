// The hooks of an instrumented kernel: see engine/render/profile/instrumented_source.h. Every work-item passes
// gnomon_HOOK_ENTER first and gnomon_HOOK_LEAVE last. Neither has a barrier, so a kernel may return early. They write
// to the kernel's last parameter, `global uint* gnomon_hook_records`, and one of the gnomon_HOOK_RECORDS_ macros says
// what.
#include "kernels/profile/clock.h"

static inline uint gnomon_hook_item_index(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

static inline uint gnomon_hook_item_count(void) {
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

static inline uint gnomon_hook_group_index(void) {
    return (uint)get_group_id(1) * (uint)get_num_groups(0) + (uint)get_group_id(0);
}

#if defined(gnomon_HOOK_RECORDS_TIMES)

// A work-group has four words: its start, its end, its compute unit, and one unused.
static inline void gnomon_hook_record_start(global uint* records) {
    if (gnomon_hook_item_index() != 0) return;
    records[4 * gnomon_hook_group_index()] = gnomon_hook_ticks();
    records[4 * gnomon_hook_group_index() + 2] = gnomon_hook_unit();
}

// On a GPU all work-items write the end, and the last to finish prevails.
static inline void gnomon_hook_record_end(global uint* records) {
    if (!gnomon_HOOK_RUNS_ITEMS_IN_TURN || gnomon_hook_item_index() + 1 == gnomon_hook_item_count())
        records[4 * gnomon_hook_group_index() + 1] = gnomon_hook_ticks();
}

#define gnomon_HOOK_ENTER gnomon_hook_record_start(gnomon_hook_records)
#define gnomon_HOOK_LEAVE gnomon_hook_record_end(gnomon_hook_records)

#elif defined(gnomon_HOOK_RECORDS_LANES)

// A work-group has two 64-bit sums: the instructions that its warps issued, and those that its lanes executed. The
// counting itself is added to the compiled PTX: see engine/compute/lane_counts.h.
static inline __attribute__((always_inline)) void gnomon_hook_record_lanes(global uint* records) {
    __asm__ volatile(
        "{.reg .u64 sum; cvt.u64.u32 sum, gnomon_issued; red.global.add.u64 [%0], sum;"
        " cvt.u64.u32 sum, gnomon_executed; red.global.add.u64 [%0 + 8], sum;}" ::"l"(
            (ulong)(records + 4 * gnomon_hook_group_index()))
        : "memory");
}

#define gnomon_HOOK_ENTER __asm__ volatile(".reg .u32 gnomon_issued, gnomon_executed;" ::: "memory")
#define gnomon_HOOK_LEAVE gnomon_hook_record_lanes(gnomon_hook_records)

#elif defined(gnomon_HOOK_RECORDS_STEPS)

// A work-item has one word: how often it went round a loop. Functions with loops are handed the counter. One that a
// macro defines is not, and sees this null pointer instead.
enum { gnomon_hook_steps };

static inline int gnomon_hook_step(uint* steps) {
    if (steps) ++*steps;
    return 1;
}

#define gnomon_HOOK_ENTER           \
    uint gnomon_hook_own_steps = 0; \
    uint* const gnomon_hook_steps = &gnomon_hook_own_steps
#define gnomon_HOOK_LEAVE                                                                                   \
    (gnomon_hook_records[gnomon_hook_group_index() * gnomon_hook_item_count() + gnomon_hook_item_index()] = \
         *gnomon_hook_steps)

#endif
