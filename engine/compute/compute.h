#pragma once

#include "engine/compute/launcher.h"

namespace gnomon {

/// All that it takes to run kernels on one device.
struct Compute {
    /// The context must outlive it.
    explicit Compute(const Context& on, KernelSources sources = {})
        : context(on), kernels(on, std::move(sources)), launcher(on) {}

    const Context& context;
    KernelLibrary kernels;
    Launcher launcher;
};

}  // namespace gnomon
