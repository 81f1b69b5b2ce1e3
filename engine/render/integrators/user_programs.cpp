#include "engine/render/integrators/user_programs.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/support/text.h"
#include "engine/user_kernel/program_text.h"

namespace gnomon {
namespace {

/// Gnomon's part is compiled as its own kernels are. The user's part gets OpenCL's default rounding, and the warnings
/// that point at real mistakes.
std::string program_text(const KernelSources& sources, const UserKernel& kernel, std::string_view name, bool is_watched,
                         bool guards_image) {
    std::string headers;
    for (const std::string& file : headers_of(kernel))
        headers += headers.empty() ? with_hidden_names(sources.expand(file)) : sources.expand(file);
    return fmt::format(
        "#pragma clang diagnostic push\n"
        "#pragma clang diagnostic ignored \"-Weverything\"\n"
        "#define IS_WATCHED {:d}\n"
        "{}"
        "#pragma clang diagnostic pop\n"
        "#pragma clang diagnostic warning \"-Wall\"\n"
        "#pragma clang diagnostic ignored \"-Wunused-function\"\n"
        // Clang takes a `local` variable that one work-item sets for a private one that the others do not.
        "#pragma clang diagnostic ignored \"-Wsometimes-uninitialized\"\n"
        "#pragma OPENCL FP_CONTRACT ON\n"
        "{}",
        is_watched, headers, launchable_text(kernel, name, is_watched, guards_image));
}

/// Such as "ripples in /kernels/ripples.cl". Bytes beyond ASCII are percent-encoded, since the store is JSON and a
/// path need not be UTF-8.
std::string stored_name_of(const std::string& name, const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::path whole =
        std::filesystem::weakly_canonical(std::filesystem::absolute(file, error), error);
    std::string key = name + " in ";
    for (const char letter : (error ? file : whole).string()) {
        const auto byte = static_cast<uint8_t>(letter);
        key += byte >= 0x80 || letter == '%' ? fmt::format("%{:02X}", byte) : std::string(1, letter);
    }
    return key;
}

}  // namespace

std::vector<std::string> headers_of(const UserKernel& kernel) {
    if (kernel.source.includes_scene) return {"world.h", "gnomon.h", "scene_queries.h", "plain_kernel.h"};
    return {"work_item.h", "plain_kernel.h"};
}

std::string pass_name_of(const UserKernel& kernel, View view) {
    const std::string& name = kernel.signature.name;
    if (view == View::earlier_kernel) return "earlier_" + name;
    if (view == View::watch) return "watched_" + name;
    return find_pass(name) == nullptr ? name : "own_" + name;
}

UserProgram& UserPrograms::get(const std::shared_ptr<const UserKernel>& kernel, View view, bool is_watched) {
    const std::string name = pass_name_of(*kernel, view);
    const auto found = std::find_if(programs_.begin(), programs_.end(), [&](const UserProgram& each) {
        return each.kernel == kernel && each.is_watched == is_watched && each.pass.name() == name;
    });
    if (found != programs_.end()) {
        programs_.splice(programs_.begin(), programs_, found);
        return programs_.front();
    }
    KernelLibrary& library = device_.compute().kernels;
    constexpr size_t max_programs = 8;
    if (programs_.size() == max_programs) {
        library.remove_source(programs_.back().pass.kernel.file);
        programs_.pop_back();
    }
    const bool has_scene = kernel->source.includes_scene;
    const Pass pass{
        .kernel = {interned(fmt::format("user's kernel {}", ++made_)), interned(name)},
        .help = "Your own kernel.",
        .kind = has_scene ? PassKind::traverses : PassKind::plain,
        .default_group = {8, 8},
        .rays = has_scene ? RayKind::mixed : RayKind::none,
        .traversals = {TraversalMethod::culling},
        .writes = {Resource::user_image},
        .stored_name = interned(stored_name_of(name, kernel->file())),
    };
    // A CPU's guard pages and a simulator see every access, and know its index too.
    const Device& hardware = device_.compute().context.device();
    const bool guards_image = hardware.kind != DeviceKind::cpu && !hardware.is_simulator();
    library.add_source(pass.kernel.file, {kernel->file().filename().string(), [=](const KernelSources& sources) {
                                              return program_text(sources, *kernel, name, is_watched, guards_image);
                                          }});
    return programs_.emplace_front(UserProgram{kernel, is_watched, pass});
}

Step UserPrograms::prepare(UserProgram& program, const LaunchSettings& launch, Size items, const Defines& defines) {
    const Step step = device_.prepare(program.pass, launch, items, defines);
    const bool is_placeholder = step.kernel->handle == nullptr;
    if (is_placeholder || !program.element_bytes.empty() || !program.kernel->signature.takes(ArgumentKind::local_array))
        return step;
    measure_local_arrays(program, step);
    return device_.prepare(program.pass, launch, items, defines);
}

// An element may be any struct of the user's, so only the compiler knows its size.
void UserPrograms::measure_local_arrays(UserProgram& program, const Step& step) {
    const std::vector<KernelArgument>& arguments = program.kernel->signature.arguments;
    Compute& compute = device_.compute();
    Kernel& kernel = compute.kernels.get({program.pass.kernel.file, local_sizes_kernel}, step.defines, step.macros);
    const Buffer<uint32_t> sizes(compute.context, arguments.size(), "the sizes of local arrays");
    sizes.fill(0);
    compute.launcher.run([&] { compute.launcher.launch(kernel, {{1, 1}, {1, 1}}, sizes); });
    program.element_bytes = sizes.read(arguments.size());

    std::vector<std::string_view> names;
    LocalNeed& need = program.pass.local_arrays;
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i].kind == ArgumentKind::local_array) names.push_back(arguments[i].name);
        need.entry_bytes += program.element_bytes[i];
    }
    need.purpose = interned(fmt::format("{}", fmt::join(names, " with ")));
    need.entries = 1;
}

}  // namespace gnomon
