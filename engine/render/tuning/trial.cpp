#include "engine/render/tuning/trial.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/render/tuning/statistics.h"
#include "engine/support/error.h"
#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

/// Every combination of the macros that have several values. The first combination has the first value of each.
std::vector<Macros> combinations_of(const MacroChoices& choices) {
    std::vector<Macros> all(1);
    for (const auto& [name, values] : choices) {
        if (values.size() == 1) continue;
        for (const Macros& so_far : std::exchange(all, {})) {
            for (const std::string& value : values) all.emplace_back(so_far)[name] = value;
        }
    }
    return all;
}

/// One trial for each way in which the pass can traverse the BVH, or a single one if it casts no rays.
std::vector<Trial> traversal_trials(const PassReport& pass, Size group) {
    if (!pass.stack) return {{pass.name, {group}}};
    std::vector<Trial> trials;
    for (const TraversalMethod method : pass.traversals) {
        for (const Stack stack : {Stack::private_memory, Stack::local_memory}) {
            if (needs_private_stack(method) && stack == Stack::local_memory) continue;
            const std::string suffix = method == TraversalMethod::plain ? "" : fmt::format(", {}", name_of(method));
            trials.push_back({pass.name, {group, stack, method}, fmt::format("{} stack{}", name_of(stack), suffix)});
        }
    }
    return trials;
}

}  // namespace

double Trial::median_ms() const {
    return median(ms);
}

double Trial::spread_ms() const {
    return interquartile_range(ms);
}

std::string Trial::why_unusable() const {
    if (!refusal.empty()) return refusal;
    if (!fault.empty()) return fault;
    return differs() ? difference.sentence() : "";
}

KernelChoice choice_of(const PassReport& pass) {
    Macros macros;
    for (const auto& [name, values] : pass.macro_choices) {
        if (values.size() > 1) macros[name] = pass.macros.contains(name) ? pass.macros.at(name) : values.front();
    }
    return {pass.group, pass.stack, pass.method, std::move(macros)};
}

bool is_set_by_hand(std::string_view kernel, const LaunchSettings& launch) {
    return launch.every_kernel != KernelChoice() || launch.kernels.contains(kernel);
}

void yield_to_tuning(const std::string& kernel, const KernelChoice& tuned, LaunchSettings& launch) {
    if (kernel.empty()) launch = {};
    launch.kernels.erase(kernel);
    if (launch.every_kernel != KernelChoice() || launch.ignores_tuning) launch.kernels[kernel] = tuned;
}

std::string choice_text(const KernelChoice& choice) {
    std::vector<std::string> parts;
    if (choice.group) parts.push_back(fmt::format("{}x{}", choice.group->width, choice.group->height));
    if (choice.stack) parts.push_back(fmt::format("{} stack", name_of(*choice.stack)));
    if (choice.walk) parts.push_back(fmt::format("{} walk", name_of(*choice.walk)));
    if (!choice.macros.empty()) parts.push_back(macros_text(choice.macros));
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string why_not_wanted_walk(const PassReport& pass) {
    const TraversalMethod wanted = pass.wanted_method;
    if (!pass.method || pass.method == wanted) return "";
    if (std::find(pass.traversals.begin(), pass.traversals.end(), wanted) == pass.traversals.end())
        return fmt::format("The kernel has no {} walk for this scene and device.", name_of(wanted));
    if (pass.stack == Stack::local_memory && needs_private_stack(wanted))
        return fmt::format("The {} walk needs a private stack.", name_of(wanted));
    if (pass.stack == Stack::local_memory && wanted == TraversalMethod::culling)
        return "Culling would double the local stack.";
    const std::string shape = choice_text({pass.group});
    if (pass.group.area() % 32 != 0 && pass.limits.preferred_multiple >= 32)
        return fmt::format("The {} walk needs whole sub-groups of 32 items, and {} has {}.", name_of(wanted), shape,
                           pass.group.area());
    return fmt::format("The {} walk does not fit {} work-groups on this device.", name_of(wanted), shape);
}

const PassReport& require_pass(const std::vector<PassReport>& passes, std::string_view name) {
    if (const PassReport* pass = pass_named(passes, name)) return *pass;
    std::vector<std::string_view> names;
    names.reserve(passes.size());
    for (const PassReport& pass : passes) names.push_back(pass.name);
    fail("the frame that is timed has no kernel \"{}\"; it has {}", name, fmt::join(names, ", "));
}

bool are_unsteady(std::span<const Trial> trials) {
    // On a CPU the spread is about a tenth of the median when nothing else runs, and a fifth or more when something
    // does.
    constexpr double max_relative_spread = 1.0 / 6;
    double spreads = 0;
    double medians = 0;
    for (const Trial& trial : trials) {
        spreads += trial.spread_ms();
        medians += trial.median_ms();
    }
    return spreads > max_relative_spread * medians;
}

std::vector<Trial> trials_for(const PassReport& pass, Size group) {
    std::vector<Trial> trials;
    if (!pass.per_pixel && group.height > 1) return trials;
    for (const Macros& macros : combinations_of(pass.macro_choices)) {
        for (Trial& trial : traversal_trials(pass, group)) {
            trial.choice.macros = macros;
            if (!macros.empty()) trial.label += (trial.label.empty() ? "" : ", ") + macros_text(macros);
            trials.push_back(std::move(trial));
        }
    }
    return trials;
}

}  // namespace gnomon
