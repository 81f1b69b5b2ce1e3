#pragma once

#include "engine/compute/buffer.h"
#include "engine/compute/pinned_memory.h"
#include "engine/render/film/target.h"

namespace gnomon {

/// Shows the pictures of an isolated context, whose kernels cannot write a target of this process. Each picture is
/// developed in the worker, and then copied into the real display's target. A drawing that throws leaves the real
/// display as it was.
class RelayDisplay : public Display {
public:
    /// `local` is the context of the real display's targets. All three must outlive the relay.
    RelayDisplay(const Context& isolated, const Context& local, Display& real)
        : isolated_(isolated), local_(local), real_(real) {}

    void draw(Size picture, const Drawing& drawing) override;

private:
    const Context& isolated_;
    const Context& local_;
    Display& real_;
    Buffer<Rgba8> developed_;
    std::optional<PinnedMemory> staged_;  ///< as large as `developed_`
};

}  // namespace gnomon
