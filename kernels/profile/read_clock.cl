// Reads the device's clock once, for the host to find how fast it runs.
#include "kernels/common/launch.h"
#include "kernels/profile/clock.h"

kernel void read_clock(LAUNCH_PARAMETERS, global uint* ticks) {
    *ticks = gnomon_hook_ticks();
    COUNT_COMPLETION;
}
