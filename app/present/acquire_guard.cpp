#include "app/present/acquire_guard.h"

namespace gnomon {

AcquireGuard::AcquireGuard(cl_command_queue queue, Owned<cl_mem> memory, bool is_image, InteropCall acquire,
                           InteropCall release)
    : queue_(queue),
      memory_(std::move(memory)),
      target_{.memory = memory_.get(), .is_image = is_image},
      acquire_(acquire),
      release_(release) {}

AcquireGuard::~AcquireGuard() {
    if (acquired_) enqueue_release(nullptr);
    clFinish(queue_);
}

void AcquireGuard::with_acquired(const Drawing& drawing) {
    if (!acquired_) check(acquire_(queue_, 1, &target_.memory, 0, nullptr, nullptr), "take the picture from GL");
    acquired_ = true;
    try {
        drawing.enqueue(target_);
    } catch (...) {
        enqueue_release(nullptr);
        throw;
    }
    cl_event released = nullptr;
    check(enqueue_release(&released), "hand the picture to GL");
    const Owned<cl_event> owned(released);
    drawing.read_back();
    check(clWaitForEvents(1, &released), "finish the picture");
}

cl_int AcquireGuard::enqueue_release(cl_event* released) noexcept {
    const cl_int code = release_(queue_, 1, &target_.memory, 0, nullptr, released);
    acquired_ = code != CL_SUCCESS;
    return code;
}

}  // namespace gnomon
