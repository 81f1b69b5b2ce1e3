// The rays of one work-item. It has RAYS_PER_ITEM of them: a batch on a CPU, and one or two in a GPU's beam.
#include "kernels/traversal/beam_types.h"

#define IS_CPU_BATCH (RAYS_PER_ITEM >= PACKET_RAYS)
#define IS_PACKET (BEAMS && IS_CPU_BATCH)

#if IS_CPU_BATCH
#define FOR_EACH_RAY(i) _Pragma("clang loop unroll(disable) vectorize(disable)") for (int i = 0; i < RAYS_PER_ITEM; ++i)
// A loop that is meant to be vectorised. Its body must do no arithmetic on vector types.
#define ACROSS_LANES(i) _Pragma("clang loop unroll(disable)") for (uint i = 0; i < RAYS_PER_ITEM; ++i)
#else
// A loop body with no branch must not build a struct and then copy it. Once the loop is unrolled, Mesa 25.0 overlooks
// that the copy reads the struct, and drops the stores of all rounds but the last.
#define FOR_EACH_RAY(i) _Pragma("unroll") for (int i = 0; i < RAYS_PER_ITEM; ++i)
#define ACROSS_LANES(i) FOR_EACH_RAY (i)
#endif

// A GPU's lanes work together, so even those beyond the launch's extent must call that function.
#define CALLS_ITEM_FUNCTION (!IS_CPU_BATCH || IS_INSIDE)
