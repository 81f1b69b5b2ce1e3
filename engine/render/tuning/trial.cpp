#include "engine/render/tuning/trial.h"

#include <utility>

#include "engine/render/tuning/statistics.h"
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
            if (method == TraversalMethod::beam && stack == Stack::local_memory) continue;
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

KernelChoice choice_of(const PassReport& pass) {
    return {pass.group, pass.stack, pass.method,
            pass.macros.empty() ? combinations_of(pass.macro_choices).front() : pass.macros};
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
