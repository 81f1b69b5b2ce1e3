#include "app/present/acquire_guard.h"

namespace gnomon {

AcquireGuard::AcquireGuard(cl_command_queue queue, Owned<cl_mem> memory, bool is_image, HandOver acquire,
                           HandOver release)
    : queue_(queue),
      memory_(std::move(memory)),
      target_{.memory = memory_.get(), .is_image = is_image},
      acquire_(acquire),
      release_(release) {}

AcquireGuard::~AcquireGuard() {
    if (acquired_) give_back(nullptr);
    clFinish(queue_);
}

void AcquireGuard::with_acquired(const Drawing& drawing) {
    if (!acquired_) check(acquire_(queue_, 1, &target_.memory, 0, nullptr, nullptr), "take the picture from GL");
    acquired_ = true;
    try {
        drawing.enqueue(target_);
    } catch (...) {
        give_back(nullptr);
        throw;
    }
    cl_event given_back = nullptr;
    check(give_back(&given_back), "hand the picture to GL");
    const Owned<cl_event> owned(given_back);
    drawing.read_back();
    check(clWaitForEvents(1, &given_back), "finish the picture");
}

cl_int AcquireGuard::give_back(cl_event* given_back) noexcept {
    const cl_int code = release_(queue_, 1, &target_.memory, 0, nullptr, given_back);
    acquired_ = code != CL_SUCCESS;
    return code;
}

}  // namespace gnomon
