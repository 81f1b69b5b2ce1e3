#include "engine/compute/program.h"

#include <algorithm>
#include <charconv>
#include <chrono>

#include <fmt/ranges.h>

#include "engine/compute/lane_counts.h"
#include "engine/compute/program_cache.h"
#include "engine/support/text.h"
#include "engine/user_kernel/tokens.h"

namespace gnomon {
namespace {

std::string build_log(cl_program program, cl_device_id device) {
    size_t size = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
    std::string log(size, '\0');
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
    log.erase(log.find_last_not_of(std::string_view("\0\n ", 3)) + 1);
    return log;
}

/// The messages of one severity, each once. PoCL puts the severity before the place, and adds where a macro was
/// spelled.
std::vector<std::string> messages_in(std::string_view log, std::string_view severity) {
    const std::string label = fmt::format("{}: ", severity);
    std::vector<std::string> messages;
    for (const std::string_view line : split(log, '\n')) {
        const size_t at = line.starts_with(label) ? 0 : line.find(": " + label);
        if (at == std::string_view::npos) continue;
        std::string message(line);
        message.erase(at == 0 ? 0 : at + 2, label.size());
        if (const size_t spelling = message.find(" <Spelling="); spelling != std::string::npos)
            message.erase(spelling, message.find(">:", spelling) + 1 - spelling);
        if (std::count(messages.begin(), messages.end(), message) == 0) messages.push_back(std::move(message));
    }
    return messages;
}

/// The log's first errors, or all of the log if no line names one.
std::string errors_in(const std::string& log) {
    constexpr size_t max_shown = 8;
    std::vector<std::string> errors = messages_in(log, "error");
    errors.resize(std::min(errors.size(), max_shown));
    return errors.empty() ? "\n" + log : fmt::format("\n  {}", fmt::join(errors, "\n  "));
}

Owned<cl_program> from_binary(cl_context context, const Device& device, const std::string& binary,
                              const std::string& options) {
    const size_t size = binary.size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    cl_int code = CL_SUCCESS;
    Owned<cl_program> program(clCreateProgramWithBinary(context, 1, &device.id, &size, &bytes, nullptr, &code));
    if (code == CL_SUCCESS) code = clBuildProgram(program.get(), 0, nullptr, options.c_str(), nullptr, nullptr);
    return code == CL_SUCCESS ? std::move(program) : nullptr;
}

/// Empty if the driver gives none.
std::string binary_of(cl_program program) {
    size_t size = 0;
    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr) != CL_SUCCESS) return "";
    std::string binary(size, '\0');
    char* bytes = binary.data();
    return clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr) == CL_SUCCESS ? binary : "";
}

}  // namespace

BuiltProgram build_program(cl_context context, const Device& device, const ProgramSource& input) {
    const auto& [name, source, options, is_edited] = input;
    const CachedProgram cached(device, source, options);
    // The log is kept before the binary, and ends at a zero.
    const std::string entry = cached.load();
    if (const size_t end = entry.find('\0'); end != std::string::npos && end + 1 < entry.size()) {
        if (Owned<cl_program> program = from_binary(context, device, entry.substr(end + 1), options))
            return {program.release(), entry.substr(0, end)};
    }

    // A program from the NVIDIA driver's own cache has no build log, and so no register count. A unique source bypasses
    // that cache.
    const std::string unique = device.nvidia_capability == 0
                                   ? source
                                   : fmt::format("{}\nconstant long built_at = {};\n", source,
                                                 std::chrono::system_clock::now().time_since_epoch().count());
    const char* text = unique.data();
    const size_t size = unique.size();
    cl_int code = CL_SUCCESS;
    Owned<cl_program> program(clCreateProgramWithSource(context, 1, &text, &size, &code));
    check(code, fmt::format("hand {} to the driver", name));
    code = clBuildProgram(program.get(), 0, nullptr, options.c_str(), nullptr, nullptr);
    if (code == CL_BUILD_PROGRAM_FAILURE || code == CL_INVALID_BUILD_OPTIONS || code == CL_COMPILER_NOT_AVAILABLE) {
        const std::string log = with_true_lines(build_log(program.get(), device.id), source);
        throw BuildError(fmt::format("{} does not compile on {}:{}{}", name, device.name,
                                     log.empty() ? " " + explain(code) : errors_in(log),
                                     is_edited ? "" : "\nUpdate the driver, or pick another --device."));
    }
    check(code, fmt::format("compile {}", name));
    std::string log = with_true_lines(build_log(program.get(), device.id), source);
    std::erase(log, '\0');
    std::string binary = binary_of(program.get());
    if (asks_for_lane_counts(binary)) {
        binary = with_lane_counts(binary);
        program = from_binary(context, device, binary, options);
        if (!program)
            throw BuildError(fmt::format("{} refuses the PTX that counts the lanes of {}", device.name, name));
    }
    cached.store(log + '\0' + binary);
    return {program.release(), std::move(log)};
}

std::string with_true_lines(std::string_view log, std::string_view source) {
    constexpr std::string_view label = "<kernel>:";
    constexpr size_t max_messages = 200;
    const std::vector<std::string_view> source_lines = split(source, '\n');
    std::vector<std::string> lines;
    size_t messages = 0;
    for (const std::string_view line : split(log, '\n')) {
        lines.emplace_back(line);
        if (!line.starts_with(label) || ++messages > max_messages) continue;
        size_t number = 0;
        const char* end = std::from_chars(line.data() + label.size(), line.data() + line.size(), number).ptr;
        if (number == 0 || number > source_lines.size()) continue;
        const Tokens before(source.substr(0, static_cast<size_t>(source_lines[number - 1].data() - source.data())));
        lines.back().replace(0, static_cast<size_t>(end - line.data()), before[before.size()].where().text());
    }
    return fmt::format("{}", fmt::join(lines, "\n"));
}

std::vector<std::string> warnings_in(std::string_view log) {
    return messages_in(log, "warning");
}

}  // namespace gnomon
