#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gnomon {

enum class Route : uint8_t { sharing, external, copy };
/// The best first.
inline constexpr std::array all_routes{Route::sharing, Route::external, Route::copy};

std::string_view name_of(Route route);

}  // namespace gnomon
