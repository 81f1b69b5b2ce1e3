#pragma once

#include <array>
#include <map>

#include "engine/compute/context.h"
#include "engine/compute/pace.h"
#include "engine/compute/plan.h"
#include "engine/compute/sources.h"

namespace gnomon {

/// The macros that specialise a kernel. Names are string literals, so that a look-up allocates nothing.
class Defines {
public:
    Defines with(std::string_view name, int value) const;
    Defines with(const Defines& others) const;
    /// 0 if it is not among them.
    int value_of(std::string_view name) const;
    /// As compiler options.
    std::string text() const;
    auto operator<=>(const Defines&) const = default;

private:
    std::array<std::pair<std::string_view, int>, 24> defines_{};
    size_t count_ = 0;
};

/// Whether kernels may use NVIDIA's warps of 32 lanes, and its assembly. They see this as HAS_PTX.
bool has_warps(const Device& device);

/// Both are string literals.
struct KernelName {
    std::string_view file;
    std::string_view function;

    auto operator<=>(const KernelName&) const = default;
};

struct Kernel {
    std::string_view name;
    Owned<cl_kernel> handle;
    Limits limits;
    Pace pace;
};

/// Compiles kernels when they are first asked for, and keeps them.
class KernelLibrary {
public:
    KernelLibrary(const Context& context, KernelSources sources);

    /// The reference holds for as long as the library does.
    Kernel& get(const KernelName& name, const Defines& defines = {});

    /// Compiles every kernel in use from new sources. If one fails this throws, and the old ones all stay.
    void reload(KernelSources sources);

    void forget_speeds();

private:
    using Programs = std::map<std::pair<std::string_view, Defines>, Owned<cl_program>>;

    Kernel make(const KernelSources& sources, Programs& programs, const KernelName& name, const Defines& defines) const;

    const Context& context_;
    KernelSources sources_;
    Programs programs_;
    std::map<std::pair<KernelName, Defines>, Kernel> kernels_;
};

}  // namespace gnomon
