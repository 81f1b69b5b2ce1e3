#include "engine/render/profile/device_clock.h"

#include <thread>

#include "engine/compute/errors.h"

namespace gnomon {

DeviceClock::DeviceClock(Compute& compute) : compute_(compute) {
    const Device& device = compute.context.device();
    exists_ = has_warps(device);
    if (exists_ || (device.kind != DeviceKind::cpu && !device.has("cl_khr_kernel_clock"))) return;
    try {
        first_ = read();
        exists_ = first_.ticks != 0;
    } catch (const BuildError&) {
        exists_ = false;  // the driver's compiler lacks the built-in function
    }
}

// A reading lies somewhere within its launch's round trip, so the shortest of a few is the best.
DeviceClock::Reading DeviceClock::read() {
    Kernel& kernel = compute_.kernels.get({"read_clock.cl", "read_clock"});
    ticks_.reserve(compute_.context, 1, "the clock's reading");
    Reading best;
    for (int i = 0; i < 5; ++i) {
        const double before = watch_.ms();
        compute_.launcher.run([&] { compute_.launcher.launch(kernel, {{1, 1}, {1, 1}}, ticks_); });
        const double error = (watch_.ms() - before) / 2;
        if (error < best.error_ms) best = {ticks_.read(1).front(), before + error, error};
    }
    return best;
}

double DeviceClock::ms_per_tick() {
    if (has_warps(compute_.context.device())) return 1e-6;
    // Over a longer time the ticks might have wrapped round.
    constexpr double longest_ms = 1000;
    if (watch_.ms() - first_.ms > longest_ms) first_ = read();
    for (;;) {
        const Reading last = read();
        const double ms = last.ms - first_.ms;
        if (ms > std::min(100 * (first_.error_ms + last.error_ms), longest_ms / 4))
            return ms / std::max(last.ticks - first_.ticks, 1U);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

}  // namespace gnomon
