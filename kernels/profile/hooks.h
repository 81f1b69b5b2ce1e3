// The hooks of an instrumented kernel: see engine/render/profile/instrumented_source.h. Every work-item passes
// gnomon_ENTER first and gnomon_LEAVE last. Neither has a barrier, so a kernel may return early. They write to the
// kernel's last parameter, `global uint* gnomon_records`, and one of the gnomon_RECORDS_ macros says what.
#include "kernels/profile/clock.h"

static inline uint gnomon_item_index(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

static inline uint gnomon_item_count(void) {
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

static inline uint gnomon_group_index(void) {
    return (uint)get_group_id(1) * (uint)get_num_groups(0) + (uint)get_group_id(0);
}

#if defined(gnomon_RECORDS_TIMES)

// A work-group has four words: its start, its end, its compute unit, and one unused.
static inline void gnomon_record_start(global uint* records) {
    if (gnomon_item_index() != 0) return;
    records[4 * gnomon_group_index()] = gnomon_ticks();
    records[4 * gnomon_group_index() + 2] = gnomon_unit();
}

// On a GPU all work-items write the end, and the last to finish prevails.
static inline void gnomon_record_end(global uint* records) {
    if (!gnomon_RUNS_ITEMS_IN_TURN || gnomon_item_index() + 1 == gnomon_item_count())
        records[4 * gnomon_group_index() + 1] = gnomon_ticks();
}

#define gnomon_ENTER gnomon_record_start(gnomon_records)
#define gnomon_LEAVE gnomon_record_end(gnomon_records)

#elif defined(gnomon_RECORDS_LANES)

// A work-group has two 64-bit sums: the instructions that its warps issued, and those that its lanes executed. The
// counting itself is added to the compiled PTX: see engine/compute/lane_counts.h.
static inline __attribute__((always_inline)) void gnomon_record_lanes(global uint* records) {
    __asm__ volatile(
        "{.reg .u64 sum; cvt.u64.u32 sum, gnomon_issued; red.global.add.u64 [%0], sum;"
        " cvt.u64.u32 sum, gnomon_executed; red.global.add.u64 [%0 + 8], sum;}" ::"l"(
            (ulong)(records + 4 * gnomon_group_index()))
        : "memory");
}

#define gnomon_ENTER __asm__ volatile(".reg .u32 gnomon_issued, gnomon_executed;" ::: "memory")
#define gnomon_LEAVE gnomon_record_lanes(gnomon_records)

#elif defined(gnomon_RECORDS_STEPS)

// A work-item has one word: how often it went round a loop. Functions with loops are handed the counter. One that a
// macro defines is not, and sees this null pointer instead.
enum { gnomon_steps };

static inline int gnomon_step(uint* steps) {
    if (steps) ++*steps;
    return 1;
}

#define gnomon_ENTER           \
    uint gnomon_own_steps = 0; \
    uint* const gnomon_steps = &gnomon_own_steps
#define gnomon_LEAVE (gnomon_records[gnomon_group_index() * gnomon_item_count() + gnomon_item_index()] = *gnomon_steps)

#endif
