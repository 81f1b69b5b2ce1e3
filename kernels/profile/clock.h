// The device's clock. It gives 32 bits, which take seconds to wrap round, or always 0 where there is no clock. The
// names have a prefix because a user's kernel sees them.

#if defined(__x86_64__) && !ON_SIMULATOR
#define gnomon_HOOK_RUNS_ITEMS_IN_TURN 1
#else
#define gnomon_HOOK_RUNS_ITEMS_IN_TURN 0
#endif

static inline uint gnomon_hook_ticks(void) {
#if HAS_PTX
    // In nanoseconds. Unlike %clock, it is the same on all compute units.
    uint ticks;
    __asm__ volatile("mov.u32 %0, %%globaltimer_lo;" : "=r"(ticks)::"memory");
    return ticks;
#elif defined(cl_khr_kernel_clock) && defined(__opencl_c_kernel_clock_scope_device)
    return (uint)clock_read_device();
#elif gnomon_HOOK_RUNS_ITEMS_IN_TURN
    return (uint)(__builtin_readcyclecounter() >> 4);
#else
    return 0;
#endif
}

// Any number that tells compute units apart, or 0 if the device has none.
static inline uint gnomon_hook_unit(void) {
#if HAS_PTX
    uint unit;
    __asm__ volatile("mov.u32 %0, %%smid;" : "=r"(unit));
    return unit;
#elif gnomon_HOOK_RUNS_ITEMS_IN_TURN
    // A CPU's compute units are threads, which move between cores. Each has its own stack.
    return (uint)((size_t)__builtin_frame_address(0) >> 12);
#else
    return 0;
#endif
}
