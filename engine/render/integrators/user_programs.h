#pragma once

#include <list>

#include "engine/render/device/render_device.h"
#include "engine/user_kernel/user_kernel.h"

namespace gnomon {

/// One variant of one version of a user's kernel, as a pass.
struct UserProgram {
    std::shared_ptr<const UserKernel> kernel;
    bool is_watched = false;
    Pass pass;
    /// For each argument, the bytes of an element if it is a local array. Empty until the compiler has been asked.
    std::vector<uint32_t> element_bytes;
};

/// The name under which the kernel of that view is timed and tuned. It is the kernel's own, unless a built-in pass has
/// that already.
std::string pass_name_of(const UserKernel& kernel, View view = View::kernel);

/// The built-in headers that come before the user's source. The names of the first are hidden from it.
std::vector<std::string> headers_of(const UserKernel& kernel);

/// Keeps the last few programs that were made from users' kernels, and drops the others from the library.
class UserPrograms {
public:
    /// The device must outlive it.
    explicit UserPrograms(RenderDevice& device) : device_(device) {}

    /// The reference holds until several other programs have been asked for.
    UserProgram& get(const std::shared_ptr<const UserKernel>& kernel, View view, bool is_watched);
    /// Like `RenderDevice::prepare`, with room for the kernel's local arrays.
    Step prepare(UserProgram& program, const LaunchSettings& launch, Size items, const Defines& defines);

private:
    void measure_local_arrays(UserProgram& program, const Step& step);

    RenderDevice& device_;
    std::list<UserProgram> programs_;  ///< the most recently used first
    uint64_t made_ = 0;
};

}  // namespace gnomon
