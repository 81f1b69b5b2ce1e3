#include "engine/compute/kernel_library.h"

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

#include "engine/compute/occupancy.h"
#include "engine/compute/program.h"
#include "engine/compute/program_cache.h"
#include "engine/platform/process.h"
#include "engine/support/futures.h"

namespace gnomon {
namespace {

/// A CPU driver keeps the private memory of a whole group on one thread's stack, and crashes if that overflows. It
/// reports neither size, so a kernel with large arrays states them in PRIVATE_BYTES.
size_t items_within_stack(const Defines& defines) {
    const size_t stack = platform::thread_stack_bytes();
    constexpr size_t variables = 1536;
    return std::max<size_t>(stack / 4 * 3 / (variables + static_cast<size_t>(defines.value_of("PRIVATE_BYTES"))), 1);
}

Limits limits_of(const LoadedKernel& kernel, std::string_view name, const Device& device, const Defines& defines) {
    size_t group_items = kernel.max_group_items;
    if (device.kind == DeviceKind::cpu) group_items = std::min(group_items, items_within_stack(defines));
    // A local argument starts on a boundary after the kernel's own variables, and drivers do not count the gap.
    constexpr uint64_t alignment = 128;
    const std::array<size_t, 3>& required = kernel.required_group;
    const Size required_group{static_cast<uint32_t>(required[0]), static_cast<uint32_t>(required[1])};
    return {
        .kernel = std::string(name),
        .device = device.name,
        .kernel_group_items = group_items,
        .device_group_items = device.max_group_items,
        .group_sides = device.max_group_sides,
        .preferred_multiple = kernel.preferred_multiple,
        .kernel_private_bytes = kernel.private_bytes,
        .kernel_local_bytes = (kernel.local_bytes + alignment - 1) / alignment * alignment,
        .device_local_bytes = device.local_memory,
        .unit = unit_capacity_of(device),
        .required_group = required_group.area() > 0 ? std::optional(required_group) : std::nullopt,
    };
}

/// PoCL compiles one program at a time, and mostly at its first launch.
bool compiles_in_background(const Device& device) {
    return device.kind == DeviceKind::gpu && !device.is_simulator();
}

/// Compilers take much memory, so no more run at once than there are cores. GCC 12's `std::counting_semaphore` would
/// lose a wake-up now and then, and leave a build waiting for ever.
class CompilerSlot {
public:
    CompilerSlot() {
        std::unique_lock lock(mutex_);
        freed_.wait(lock, [] { return taken_ < std::max(std::thread::hardware_concurrency(), 1U); });
        ++taken_;
    }
    ~CompilerSlot() {
        const std::lock_guard lock(mutex_);
        --taken_;
        freed_.notify_all();
    }
    CompilerSlot(const CompilerSlot&) = delete;
    CompilerSlot& operator=(const CompilerSlot&) = delete;

private:
    static inline std::mutex mutex_;
    static inline std::condition_variable freed_;
    static inline unsigned taken_ = 0;
};

Program build_throttled(const std::shared_ptr<Backend>& backend, const ProgramSource& source) {
    const CompilerSlot slot;
    BuiltProgram built = backend->build(source);
    return {{built.handle, {backend}}, std::move(built.log), source.is_edited};
}

std::string options_for(const Device& device, const Defines& defines, bool is_edited, uint32_t max_registers) {
    // Some drivers print warnings on standard error, where users can do nothing about them.
    const char* warnings = std::getenv("GNOMON_KERNEL_WARNINGS");
    const bool is_strict = warnings != nullptr && *warnings != 0;
    std::string options = "-cl-std=" + (defines.value_of("HAS_SUBGROUPS") != 0 ? device.subgroup_language : "CL1.2");
    if (!is_edited) options += is_strict ? " -Werror" : " -w";
    // Oclgrind reports false positives in optimised code.
    if (device.is_simulator()) options += " -cl-opt-disable";
    if (has_warps(device)) options += " -cl-nv-verbose";
    if (max_registers == 0) max_registers = static_cast<uint32_t>(defines.value_of("MAX_REGISTERS"));
    if (has_warps(device) && max_registers > 0) options += fmt::format(" -cl-nv-maxrregcount={}", max_registers);
    return options + defines.text();
}

}  // namespace

bool has_warps(const Device& device) {
    return device.has("cl_nv_compiler_options");
}

bool has_warp_reductions(const Device& device) {
    return has_warps(device) && device.nvidia_capability >= 80;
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

bool Defines::has(std::string_view name) const {
    return std::any_of(defines_.begin(), defines_.end(), [&](const auto& each) { return each.first == name; });
}

std::string Defines::text() const {
    std::string text;
    for (size_t i = 0; i < count_; ++i) text += fmt::format(" -D{}={}", defines_[i].first, defines_[i].second);
    return text;
}

KernelLibrary::KernelLibrary(const Context& context, KernelSources sources)
    : context_(context), sources_(std::move(sources)), are_edited_(sources_ != KernelSources()) {}

void KernelLibrary::add_source(std::string_view file, GeneratedSource source) {
    generated_.emplace(file, std::move(source));
}

void KernelLibrary::remove_source(std::string_view file) {
    const auto is_from_file = [&](const auto& entry) { return entry.first.name.file == file; };
    std::erase_if(kernels_, is_from_file);
    std::erase_if(programs_, is_from_file);
    macros_in_files_.erase(file);
    generated_.erase(file);
}

void KernelLibrary::set_macros(MacroChoices macros) {
    macros_ = std::move(macros);
    macros_in_files_.clear();
}

const MacroChoices& KernelLibrary::macros_in(std::string_view file) {
    const auto [own, is_new] = macros_in_files_.try_emplace(file, macros_);
    if (is_new && !macros_.empty()) {
        const std::string source = text_of(sources_, file);
        std::erase_if(own->second, [&](const auto& macro) { return !mentions(source, macro.first); });
    }
    return own->second;
}

Kernel& KernelLibrary::get(const KernelName& name, const Defines& defines, const Macros& macros) {
    const Key key{name, defines, macros};
    if (const auto found = kernels_.find(key); found != kernels_.end()) return found->second;
    if (!placeholder_count_) return kernels_.emplace(key, make(sources_, programs_, key)).first->second;
    if (!is_ready(program_for(sources_, programs_, key))) ++unready_count_;
    ++*placeholder_count_;
    const Device& device = context_.device();
    placeholder_.limits = {.kernel_group_items = device.max_group_items,
                           .device_group_items = device.max_group_items,
                           .group_sides = device.max_group_sides,
                           .device_local_bytes = device.local_memory};
    return placeholder_;
}

Kernel& KernelLibrary::variant_of(const Kernel& kernel, const SourceRewrite& rewrite) {
    Key key = std::find_if(kernels_.begin(), kernels_.end(), [&](const auto& each) {
                  return &each.second == &kernel;
              })->first;
    key.rewrite = &rewrite;
    if (kernel.limits.registers) key.max_registers = registers_at_same_occupancy(*kernel.limits.registers);
    const auto found = kernels_.find(key);
    return found != kernels_.end() ? found->second
                                   : kernels_.emplace(key, make(sources_, programs_, key)).first->second;
}

void KernelLibrary::start(std::string_view file, const Defines& defines, const Macros& macros) {
    program_for(sources_, programs_, {{file}, defines, macros});
}

bool KernelLibrary::needs_compiling(std::string_view file, const Defines& defines) {
    if (!compiles_in_background(context_.device())) return false;
    const Key key{{file}, defines};
    const auto started = programs_.find(key);
    if (started != programs_.end() && is_ready(started->second)) return false;
    const ProgramSource input = input_for(sources_, key);
    return !CachedProgram(context_.device(), input.text, input.options).exists();
}

bool KernelLibrary::start_all(const std::function<void()>& ask) {
    placeholder_count_ = 0;
    try {
        ask();
    } catch (...) {
        placeholder_count_.reset();
        throw;
    }
    return std::exchange(placeholder_count_, std::nullopt) == 0U;
}

bool KernelLibrary::are_compiled(const std::function<void()>& ask) {
    unready_count_ = 0;
    start_all(ask);
    return unready_count_ == 0;
}

void KernelLibrary::reload(KernelSources sources) {
    std::erase_if(kernels_, [](const auto& entry) { return entry.first.rewrite != nullptr; });
    Programs programs;
    std::vector<Kernel> fresh;
    fresh.reserve(kernels_.size());
    for (const auto& [key, kernel] : kernels_) program_for(sources, programs, key);
    for (const auto& [key, kernel] : kernels_) {
        fresh.push_back(make(sources, programs, key));
        if (fresh.back().parameter_count != kernel.parameter_count) {
            throw BuildError(fmt::format("{}: {} must keep its {} parameters, since the program passes that many",
                                         key.name.file, kernel.name, kernel.parameter_count));
        }
    }
    auto next = fresh.begin();
    for (auto& [key, kernel] : kernels_) kernel = std::move(*next++);
    programs_ = std::move(programs);
    sources_ = std::move(sources);
    are_edited_ = sources_ != KernelSources();
    macros_in_files_.clear();
}

void KernelLibrary::swap_version(Version& other) {
    std::swap(sources_, other.sources_);
    std::swap(are_edited_, other.are_edited_);
    macros_in_files_.swap(other.macros_in_files_);
    programs_.swap(other.programs_);
    kernels_.swap(other.kernels_);
}

void KernelLibrary::forget_speeds() {
    for (auto& [key, kernel] : kernels_) kernel.pace.forget_speed();
}

std::string KernelLibrary::text_of(const KernelSources& sources, std::string_view file) const {
    const auto generated = generated_.find(file);
    return generated != generated_.end() ? generated->second.text(sources) : sources.expand(std::string(file));
}

ProgramSource KernelLibrary::input_for(const KernelSources& sources, const Key& key) const {
    const Device& device = context_.device();
    const std::string source = text_of(sources, key.name.file);
    const auto generated = generated_.find(key.name.file);
    const std::string name = generated != generated_.end() ? generated->second.name : std::string(key.name.file);
    const std::set<std::string> edited = sources.edited_files();
    const auto is_included = [files = edited.empty() ? edited : sources.files_in(name)](const std::string& file) {
        return files.contains(file);
    };
    const bool is_edited = generated != generated_.end() || std::any_of(edited.begin(), edited.end(), is_included);
    const Defines defines = key.defines.with("HAS_PTX", has_warps(device))
                                .with("HAS_WARP_REDUCTIONS", has_warp_reductions(device))
                                .with("HAS_FAST_FMA", device.has_fast_fma)
                                .with("ON_SIMULATOR", device.is_simulator());
    Macros macros = key.macros;
    for (const auto& [macro, values] : macros_) {
        if (defines.has(macro)) fail("the macro {} cannot be set: it follows from the scene and the launch", macro);
        if (mentions(source, macro)) macros.emplace(macro, values.front());
    }
    const std::string text = with_macros(macros, name, source);
    std::string options = options_for(device, defines, is_edited, key.max_registers);
    // The unused fourth lane of a float3 may hold a denormal, which slows a CPU down. On a GPU, flushing denormals
    // costs instructions. A user's own kernel keeps the device's default.
    if (device.kind == DeviceKind::cpu && generated == generated_.end()) options += " -cl-denorms-are-zero";
    return {name, key.rewrite != nullptr ? key.rewrite->apply(sources, text) : text, options, is_edited};
}

const std::shared_future<Program>& KernelLibrary::program_for(const KernelSources& sources, Programs& programs,
                                                              Key key) const {
    key.name.function = {};
    if (const auto found = programs.find(key); found != programs.end()) return found->second;
    std::future<Program> program =
        std::async(compiles_in_background(context_.device()) ? std::launch::async : std::launch::deferred,
                   build_throttled, context_.backend(), input_for(sources, key));
    return programs.emplace(std::move(key), std::move(program)).first->second;
}

Kernel KernelLibrary::make(const KernelSources& sources, Programs& programs, const Key& key) const {
    const KernelName& name = key.name;
    const Program* program = nullptr;
    try {
        program = &program_for(sources, programs, key).get();
    } catch (const BuildError&) {
        throw;
    } catch (const Error&) {
        // The failure may be temporary.
        programs.erase({{name.file}, key.defines, key.macros, key.rewrite, key.max_registers});
        throw;
    }
    const LoadedKernel loaded = context_.backend()->load(program->handle.get(), std::string(name.function));
    if (loaded.handle == nullptr) throw BuildError(fmt::format("{} has no kernel {}", name.file, name.function));
    Held<cl_kernel> kernel(loaded.handle, {context_.backend()});
    Limits limits = limits_of(loaded, name.function, context_.device(), key.defines);
    limits.registers = registers_in_log(program->log, name.function);
    return {name.function,         std::move(kernel),
            std::move(limits),     {},
            program->is_edited,    program->is_edited ? warnings_in(program->log) : std::vector<std::string>(),
            loaded.parameter_count};
}

}  // namespace gnomon
