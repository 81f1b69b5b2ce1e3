// The kernel's side of the launcher. Every kernel has this shape:
//
//     kernel void name(LAUNCH_PARAMETERS, ...) {
//         if (HAS_WORK) { ... ITEM ... }
//         COUNT_COMPLETION;
//     }
//
// No work-item returns early, since counting has a barrier.
#include "kernels/common/launch_types.h"

#define LAUNCH_PARAMETERS global CompletionCounter *counters, Launch launch

// False if the driver cut the previous launch short, as a watchdog does: its results, which are this kernel's input,
// would be partly garbage.
#define INPUT_IS_COMPLETE (counters[launch.counter - 1].groups == launch.awaited)

#define ITEM (launch.origin + (uint2)(get_global_id(0), get_global_id(1)))
#define ITEM_INDEX (ITEM.y * launch.extent.x + ITEM.x)
#define IS_INSIDE (ITEM.x < launch.extent.x && ITEM.y < launch.extent.y)
// A kernel that is safe on any input may test IS_INSIDE alone, and so start without waiting to read the counter.
#define HAS_WORK (IS_INSIDE && INPUT_IS_COMPLETE)

// A function that does most of a work-item's work. PoCL compiles a kernel's body three times, gives each work-item its
// own copy of its arrays, and turns its loops inside out. A call avoids all that, and PoCL leaves a function that is
// not static as a call, unless it asks for its work-item's place. Intel's compiler crashes on such a call.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define ITEM_FUNCTION
#else
#define ITEM_FUNCTION INLINE
#endif

INLINE uint index_in_group(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

INLINE uint items_in_group(void) {
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

#define IS_FIRST_IN_GROUP ((get_local_id(0) | get_local_id(1) | get_local_id(2)) == 0)

#define IS_FIRST_GROUP ((get_group_id(0) | get_group_id(1)) == 0)

// After incomplete input the first work-group stays uncounted, which stops the next launch too.
#define COUNT_COMPLETION          \
    barrier(CLK_LOCAL_MEM_FENCE); \
    if (IS_FIRST_IN_GROUP && (!IS_FIRST_GROUP || INPUT_IS_COMPLETE)) atomic_inc(&counters[launch.counter].groups)

// A kernel that counts something, such as rays, starts with OPEN_TALLY. It ends with COUNT_COMPLETION_WITH_TALLY, which
// takes each work-item's count.
#define OPEN_TALLY                              \
    local uint group_tally;                     \
    if (index_in_group() == 0) group_tally = 0; \
    barrier(CLK_LOCAL_MEM_FENCE)

#define COUNT_COMPLETION_WITH_TALLY(count)             \
    if ((count) != 0) atomic_add(&group_tally, count); \
    COUNT_COMPLETION;                                  \
    if (index_in_group() == 0) atomic_add(&counters[launch.counter].tally, group_tally)
