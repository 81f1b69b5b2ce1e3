#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/camera.h"
#include "engine/support/error.h"
#include "engine/support/size.h"

namespace gnomon {

/// The command line was wrong in a way that only shows once the scene is known.
class UsageError : public Error {
public:
    using Error::Error;
};

/// The edit that one option makes to the objects of one name.
struct ObjectEdit {
    std::string name;
    bool hides = false;
    bool stops_shadow = false;
    std::optional<dvec3> offset;
    std::optional<dvec3> rotate;
    std::optional<dvec3> scale;
    std::optional<dvec3> pivot;
    bool pivots_on_foot = false;  ///< which side that is depends on the scene's up
};

// Parsers for the values of options. Each throws an `Error` that says what was expected. None depends on the locale.

double parse_number(std::string_view text, double min, double max);
uint32_t parse_count(std::string_view text, uint32_t min, uint32_t max);
/// "x,y"
dvec2 parse_pair(std::string_view text);
/// "x,y,z"
dvec3 parse_point(std::string_view text);
/// "x,y,z", and not the zero vector
dvec3 parse_direction(std::string_view text);
/// "x,y,z,nx,ny,nz", or "none"
Section parse_section(std::string_view text);
/// "WxH"
Size parse_size(std::string_view text, uint32_t max);
/// "WxH,WxH,..."
std::vector<Size> parse_sizes(std::string_view text, uint32_t max);
/// "r,g,b"
vec3 parse_color(std::string_view text, double max);
/// "x,y"
glm::uvec2 parse_pixel(std::string_view text);
/// Returns the text unchanged if it is a valid date.
std::string checked_date(std::string_view text);
/// Returns the text unchanged if it is a valid light.
std::string parse_light_table(std::string_view text);
/// "name=x,y,z"
ObjectEdit parse_move(std::string_view text);
ObjectEdit parse_turn(std::string_view text);
/// Also accepts a single factor for all three axes.
ObjectEdit parse_scale(std::string_view text);
/// Also accepts "foot" and "middle".
ObjectEdit parse_pivot(std::string_view text);
/// Returns the index of the name. The error for an unknown name suggests the nearest one.
size_t parse_name(std::string_view text, std::span<const std::string_view> names);

}  // namespace gnomon
