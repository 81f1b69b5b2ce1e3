#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace gnomon {

enum class View : uint8_t { shaded, depth, normal, shadow };

/// What differs from one sample of a view to the next.
enum class Varies : uint8_t { nothing, lights, everything };

struct ViewInfo {
    View view;
    std::string_view name;  ///< as on the command line
    std::string_view help;  ///< one sentence
    uint32_t channels;      ///< 1 or 3
    Varies varies;
};

std::span<const ViewInfo> all_views();
const ViewInfo& info_of(View view);

}  // namespace gnomon
