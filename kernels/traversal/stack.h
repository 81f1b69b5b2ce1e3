// The traversal stack: the nodes and leaves that a ray has yet to visit. The host sizes the stack from the tree, so it
// cannot overflow.
#include "kernels/common/bvh_types.h"
#include "kernels/common/launch.h"

// With STACK_CULLING an entry also has the bits of the distance to its box, so that a closer hit can cull it without a
// box test.
#if STACK_CULLING
typedef int2 StackEntry;
#define STACK_ENTRY(reference, distance) ((int2)((reference), (distance)))
#else
typedef int StackEntry;
#define STACK_ENTRY(reference, distance) (reference)
#endif

// Neighbouring work-items have neighbouring entries of a local stack, which keeps them in different banks. The local
// stack is usually no faster, as fewer warps fit a compute unit, so it is left to the tuner.
#if LOCAL_STACK
typedef local StackEntry* Stack;
#define OPEN_STACK(name, stacks) const Stack name = (stacks) + index_in_group()
#define STACK_STEP ((int)items_in_group())
#else
typedef StackEntry* Stack;
#define OPEN_STACK(name, stacks) StackEntry name[STACK_ENTRIES]
#define STACK_STEP 1
#endif

INLINE void push(Stack* top, int reference, int distance) {
    **top = STACK_ENTRY(reference, distance);
    *top += STACK_STEP;
}

// The bottom entry is a sentinel: NO_REFERENCE at distance 0, which no hit culls.
INLINE int pop(Stack* top, float t_max) {
    *top -= STACK_STEP;
#if STACK_CULLING
    // On a GPU a loop here holds up the other lanes for longer than it saves, so only one entry is skipped.
    const int limit = as_int(t_max * BOX_SLACK);
    if ((*top)->y > limit) *top -= STACK_STEP;
    while (NODE_WIDTH == 8 && (*top)->y > limit) *top -= STACK_STEP;
    return (*top)->x;
#else
    return **top;
#endif
}
