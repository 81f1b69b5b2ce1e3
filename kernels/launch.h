// The kernel's side of the launcher. Every kernel has this shape:
//
//     kernel void name(LAUNCH_PARAMETERS, ...) {
//         if (HAS_WORK) { ... ITEM ... }
//         SIGN_RECEIPT;
//     }
//
// No item returns early, since signing has a barrier.
#include "kernels/launch_types.h"

#define LAUNCH_PARAMETERS global Receipt *receipts, Launch launch

// False if the driver cut the launch before this one short: its results, our input, would be partly garbage.
#define INPUT_IS_WHOLE (receipts[launch.receipt - 1].groups == launch.awaited)

#define ITEM (launch.origin + (uint2)(get_global_id(0), get_global_id(1)))
#define ITEM_INDEX (ITEM.y * launch.extent.x + ITEM.x)
#define IS_INSIDE (ITEM.x < launch.extent.x && ITEM.y < launch.extent.y)
// A kernel that no input can lead astray may ask IS_INSIDE alone, and so start without waiting for the receipt.
#define HAS_WORK (IS_INSIDE && INPUT_IS_WHOLE)

INLINE uint index_in_group(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

INLINE uint items_in_group(void) {
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

#define SIGN_RECEIPT              \
    barrier(CLK_LOCAL_MEM_FENCE); \
    if (index_in_group() == 0 && INPUT_IS_WHOLE) atomic_inc(&receipts[launch.receipt].groups)

// A kernel that counts something starts with OPEN_TALLY, and signs with each item's count.
#define OPEN_TALLY                              \
    local uint group_tally;                     \
    if (index_in_group() == 0) group_tally = 0; \
    barrier(CLK_LOCAL_MEM_FENCE)

#define SIGN_RECEIPT_WITH_TALLY(count)                 \
    if ((count) != 0) atomic_add(&group_tally, count); \
    SIGN_RECEIPT;                                      \
    if (index_in_group() == 0) atomic_add(&receipts[launch.receipt].tally, group_tally)
