#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "engine/render/settings.h"

namespace gnomon {

// The command line's names for an enumeration's values, in the enumeration's order.

constexpr auto names_of(Stack /*any*/) {
    return stack_names;
}
constexpr auto names_of(TraversalMethod /*any*/) {
    return walk_names;
}
constexpr auto names_of(Traversal /*any*/) {
    return std::to_array<std::string_view>({"bvh", "exhaustive"});
}

inline std::vector<std::string_view> names_of(View /*any*/) {
    std::vector<std::string_view> names;
    for (const ViewInfo& view : all_views()) names.push_back(view.name);
    return names;
}

template <class Enum>
std::string_view choice_name(Enum value) {
    return names_of(value).at(static_cast<size_t>(value));
}

}  // namespace gnomon
