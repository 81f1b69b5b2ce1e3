#include "engine/compute/kernel_library.h"

#include <cstdlib>

#include "engine/compute/program.h"
#include "platform/process.h"

namespace gnomon {
namespace {

template <class Value>
Value query(cl_kernel kernel, const Device& device, cl_kernel_work_group_info what) {
    Value value{};
    check(clGetKernelWorkGroupInfo(kernel, device.id, what, sizeof value, &value, nullptr), "ask a kernel's limits");
    return value;
}

/// A CPU driver keeps the private memory of a whole group on one thread's stack, and crashes if that overflows. It
/// reports neither size, so a kernel with large arrays states them in PRIVATE_BYTES.
size_t items_within_stack(const Defines& defines) {
    const size_t stack = platform::thread_stack_bytes();
    constexpr size_t variables = 1536;
    return std::max<size_t>(stack / 4 * 3 / (variables + static_cast<size_t>(defines.value_of("PRIVATE_BYTES"))), 1);
}

Limits limits_of(cl_kernel kernel, std::string_view name, const Device& device, const Defines& defines) {
    auto group_items = query<size_t>(kernel, device, CL_KERNEL_WORK_GROUP_SIZE);
    if (device.kind == DeviceKind::cpu) group_items = std::min(group_items, items_within_stack(defines));
    // A local argument starts on a boundary after the kernel's own variables, and drivers do not count the gap.
    constexpr uint64_t alignment = 128;
    const auto own_local = query<cl_ulong>(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE);
    return {
        .kernel = std::string(name),
        .device = device.name,
        .kernel_group_items = group_items,
        .device_group_items = device.max_group_items,
        .group_sides = device.max_group_sides,
        .preferred_multiple = query<size_t>(kernel, device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE),
        .kernel_private_bytes = query<cl_ulong>(kernel, device, CL_KERNEL_PRIVATE_MEM_SIZE),
        .kernel_local_bytes = (own_local + alignment - 1) / alignment * alignment,
        .device_local_bytes = device.local_memory,
    };
}

std::string options_for(const Device& device, const Defines& defines) {
    // Some drivers print warnings on standard error, where users can do nothing about them.
    const char* warnings = std::getenv("GNOMON_KERNEL_WARNINGS");
    const bool is_strict = warnings != nullptr && *warnings != 0;
    return (is_strict ? "-cl-std=CL1.2 -Werror" : "-cl-std=CL1.2 -w") +
           defines.with("HAS_PTX", has_warps(device)).with("ON_SIMULATOR", device.platform_name == "Oclgrind").text();
}

}  // namespace

bool has_warps(const Device& device) {
    return device.has("cl_nv_compiler_options");
}

Defines Defines::with(std::string_view name, int value) const {
    Defines more = *this;
    more.defines_.at(more.count_++) = {name, value};
    return more;
}

Defines Defines::with(const Defines& others) const {
    Defines more = *this;
    for (size_t i = 0; i < others.count_; ++i) more.defines_.at(more.count_++) = others.defines_[i];
    return more;
}

int Defines::value_of(std::string_view name) const {
    for (const auto& [defined, value] : defines_) {
        if (defined == name) return value;
    }
    return 0;
}

std::string Defines::text() const {
    std::string text;
    for (size_t i = 0; i < count_; ++i) text += fmt::format(" -D{}={}", defines_[i].first, defines_[i].second);
    return text;
}

KernelLibrary::KernelLibrary(const Context& context, KernelSources sources)
    : context_(context), sources_(std::move(sources)) {}

Kernel& KernelLibrary::get(const KernelName& name, const Defines& defines) {
    const auto found = kernels_.find({name, defines});
    if (found != kernels_.end()) return found->second;
    return kernels_.emplace(std::pair(name, defines), make(sources_, programs_, name, defines)).first->second;
}

void KernelLibrary::reload(KernelSources sources) {
    Programs programs;
    std::vector<Kernel> fresh;
    fresh.reserve(kernels_.size());
    for (const auto& [key, kernel] : kernels_) {
        fresh.push_back(make(sources, programs, key.first, key.second));
        const auto parameters = [](const Kernel& of) {
            cl_uint count = 0;
            check(clGetKernelInfo(of.handle.get(), CL_KERNEL_NUM_ARGS, sizeof count, &count, nullptr), "ask a kernel");
            return count;
        };
        if (parameters(fresh.back()) != parameters(kernel)) {
            throw BuildError(fmt::format("{}: {} must keep its {} parameters, since the program passes that many",
                                         key.first.file, kernel.name, parameters(kernel)));
        }
    }
    auto next = fresh.begin();
    for (auto& [key, kernel] : kernels_) kernel = std::move(*next++);
    programs_ = std::move(programs);
    sources_ = std::move(sources);
}

void KernelLibrary::forget_speeds() {
    for (auto& [key, kernel] : kernels_) kernel.pace.forget_speed();
}

Kernel KernelLibrary::make(const KernelSources& sources, Programs& programs, const KernelName& name,
                           const Defines& defines) const {
    Owned<cl_program>& program = programs[{name.file, defines}];
    if (!program) {
        program = build_program(context_, name.file, sources.expand(std::string(name.file)),
                                options_for(context_.device(), defines));
    }
    cl_int code = CL_SUCCESS;
    Owned<cl_kernel> kernel(clCreateKernel(program.get(), std::string(name.function).c_str(), &code));
    if (code == CL_INVALID_KERNEL_NAME) throw BuildError(fmt::format("{} has no kernel {}", name.file, name.function));
    check(code, fmt::format("load {}", name.function));
    Limits limits = limits_of(kernel.get(), name.function, context_.device(), defines);
    return {name.function, std::move(kernel), std::move(limits), {}};
}

}  // namespace gnomon
