#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gnomon {

/// How a frame gets from OpenCL to the screen.
enum class Route : uint8_t { sharing, external, copy };
/// The best first.
inline constexpr std::array all_routes{Route::sharing, Route::external, Route::copy};

inline std::string_view name_of(Route route) {
    constexpr std::array<std::string_view, 3> names{"sharing", "external", "copy"};
    return names.at(static_cast<size_t>(route));
}

}  // namespace gnomon
