#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "app/commands/options.h"

namespace gnomon {

// The values of options. Each throws a `UsageError` that says what was expected. The locale plays no part.

double parse_number(std::string_view text, double least, double most);
uint32_t parse_count(std::string_view text, uint32_t least, uint32_t most);
/// "x,y,z"
dvec3 parse_point(std::string_view text);
/// The same, but not zero.
dvec3 parse_direction(std::string_view text);
/// "WxH"
Size parse_size(std::string_view text, uint32_t most);
/// The index of the name. A wrong one gets the nearest suggested.
size_t parse_name(std::string_view text, std::span<const std::string_view> names);

}  // namespace gnomon
