#include "engine/options/watch_option.h"

#include <fmt/ranges.h>

#include "engine/options/values.h"
#include "engine/user_kernel/user_kernel.h"

namespace gnomon {
namespace {

std::string without_spaces(std::string_view text) {
    std::string dense(text);
    std::erase_if(dense, [](char letter) { return letter == ' ' || letter == '\t' || letter == '\n'; });
    return dense;
}

std::optional<uint32_t> small_number(std::string_view digits) {
    const bool is_number =
        !digits.empty() && digits.size() < 8 && digits.find_first_not_of("0123456789") == std::string_view::npos;
    return is_number ? std::optional(parse_count(digits, 0, UINT32_MAX)) : std::nullopt;
}

/// The index among the kernel's watches.
std::optional<uint32_t> find_watch(std::string_view name, const UserKernel& kernel) {
    const size_t mark = name.rfind('#');
    const std::optional<uint32_t> nth =
        mark == std::string_view::npos ? std::nullopt : small_number(name.substr(mark + 1));
    if (nth) name = name.substr(0, mark);
    const std::vector<uint32_t> watches = kernel.watches();
    uint32_t matches = 0;
    for (uint32_t index = 0; index < watches.size(); ++index) {
        const WatchedCall& call = kernel.calls[watches[index]];
        const bool is_match = (nth && name.empty()) || name == without_spaces(call.text) ||
                              name == without_spaces(call.where.text()) || small_number(name) == call.where.number;
        if (is_match && ++matches == nth.value_or(1)) return index;
    }
    return std::nullopt;
}

/// Takes an element such as ".y" or "[5]" off the end of the name.
std::optional<uint32_t> take_element(std::string_view& name) {
    constexpr uint32_t widest_vector = 16;
    const size_t start = name.find_last_of(".[");
    if (start == std::string_view::npos) return std::nullopt;
    const std::string_view suffix = name.substr(start);
    name = name.substr(0, start);
    if (suffix.front() == '[') {
        const std::optional<uint32_t> index = small_number(suffix.substr(1, suffix.size() - 2));
        return suffix.ends_with(']') && index < widest_vector ? index : std::nullopt;
    }
    const size_t axis = std::string_view("xyzw").find(suffix.back());
    return suffix.size() == 2 && axis != std::string_view::npos ? std::optional<uint32_t>(axis) : std::nullopt;
}

}  // namespace

void choose_watch(std::string_view text, const UserKernel& kernel, KernelSettings& settings) {
    if (kernel.watches().empty()) {
        throw UsageError(
            fmt::format("{} has no watch to show; add a line such as WATCH(pixel); to it", kernel.file().string()));
    }
    const std::string dense = without_spaces(text);
    std::string_view name = dense;
    std::optional<uint32_t> watch = find_watch(name, kernel);
    settings.component = watch ? std::nullopt : take_element(name);
    if (settings.component) watch = find_watch(name, kernel);
    if (!watch) {
        std::vector<std::string> all;
        for (const uint32_t index : kernel.watches())
            all.push_back(fmt::format("{} at {}", kernel.calls[index].text, kernel.calls[index].where.text()));
        throw UsageError(fmt::format("--watch: \"{}\" is neither the expression nor the line of a watch. There {} {}.",
                                     text, all.size() == 1 ? "is" : "are", fmt::join(all, "; ")));
    }
    settings.watch = *watch;
}

}  // namespace gnomon
