#include "engine/render/check/root_causes.h"

#include <algorithm>

namespace gnomon::checking {
namespace {

bool at_one_place(const SimulatedAccess& a, const SimulatedAccess& b) {
    return a.where == b.where && a.column == b.column && a.item == b.item;
}

bool in_one_buffer(const SimulatedFault& a, const SimulatedFault& b) {
    return a.space == b.space && a.buffer == b.buffer;
}

/// One bad access can give three messages in a row: for the address, for the index, and for an uninitialised address.
std::vector<SimulatedFault> one_for_each_access(const std::vector<SimulatedFault>& faults) {
    std::vector<SimulatedFault> merged;
    for (const SimulatedFault& fault : faults) {
        SimulatedFault* last = merged.empty() ? nullptr : &merged.back();
        const bool continues =
            last != nullptr && last->kind == FaultKind::out_of_bounds && at_one_place(last->access, fault.access);
        if (continues && fault.is_address) {
            *last = fault;
        } else if (continues && fault.length && !last->length) {
            std::tie(last->index, last->length) = std::tie(fault.index, fault.length);
        } else {
            merged.push_back(fault);
        }
    }
    return merged;
}

bool follows_from(const SimulatedFault& fault, const SimulatedFault& cause, bool cause_is_earlier) {
    using enum FaultKind;
    if (cause.kernel != fault.kernel) return cause_is_earlier;
    switch (fault.kind) {
        case barrier: return cause_is_earlier && cause.kind != race && cause.kind != uninitialized;
        case race:
            return cause.kind == barrier || (cause.kind == out_of_bounds && cause.space == fault.space) ||
                   (cause.kind == race && cause_is_earlier &&
                    (in_one_buffer(cause, fault) || cause.access.where == fault.access.where));
        case uninitialized: return cause.kind == barrier || cause.kind == race || cause_is_earlier;
        default:
            // A private array is allocated anew at each call, so its number tells nothing.
            return cause_is_earlier &&
                   (cause.kind != out_of_bounds || cause.space == fault.space || cause.space.empty() ||
                    fault.space.empty() || cause.access.where == fault.access.where);
    }
}

}  // namespace

std::vector<SimulatedFault> root_causes_among(const std::vector<SimulatedFault>& faults) {
    std::vector<SimulatedFault> distinct;
    for (const SimulatedFault& fault : one_for_each_access(faults)) {
        const auto repeats = [&](const SimulatedFault& each) {
            return each.kind == fault.kind && each.access.where == fault.access.where && each.space == fault.space;
        };
        if (std::none_of(distinct.begin(), distinct.end(), repeats)) distinct.push_back(fault);
    }
    std::vector<SimulatedFault> roots;
    for (const SimulatedFault& fault : distinct) {
        const auto causes = [&](const SimulatedFault& each) {
            return &each != &fault && follows_from(fault, each, &each < &fault);
        };
        if (std::none_of(distinct.begin(), distinct.end(), causes)) roots.push_back(fault);
    }
    // Two faults may each pass for the other's consequence.
    if (roots.empty() && !distinct.empty()) roots.push_back(distinct.front());
    return roots;
}

}  // namespace gnomon::checking
