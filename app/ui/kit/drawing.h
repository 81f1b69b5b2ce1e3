#pragma once

#include <span>

#include "app/ui/kit/widgets.h"
#include "engine/scene/math.h"
#include "engine/support/size.h"

// Overlay shapes that stay legible on any picture. They are drawn into the current ImGui window, at positions in
// pixels.
namespace gnomon::kit {

/// While it exists, positions are measured from the current window's corner, and not from that of the whole interface.
class LocalOrigin {
public:
    LocalOrigin();
    ~LocalOrigin();
    LocalOrigin(const LocalOrigin&) = delete;
    LocalOrigin& operator=(const LocalOrigin&) = delete;
};

/// The position in ImGui's coordinates.
ImVec2 point_of(const dvec2& position);
dvec2 pointer_position();
ImVec2 extent_of(Size size);

ImU32 packed_color(const vec3& srgb);
/// A light's linear colour, converted approximately to sRGB.
ImU32 tint_of(const vec3& linear);
ImU32 faded(ImU32 ink, float opacity);

/// Draws a line with a dark outline. `width` is in points.
void line(const dvec2& from, const dvec2& to, ImU32 ink, float width = 1.5F);
void dot(const dvec2& position, float radius, ImU32 ink);
void square(const dvec2& position, float radius, ImU32 ink);
void ring(const dvec2& position, float radius, ImU32 ink);
/// Draws a label on a dark plate, with its `pivot` (from 0 to 1 on each axis) at `position`, but kept inside the
/// window.
void tag(const dvec2& position, const ImVec2& pivot, std::string_view words, ImU32 ink = color::text);

/// An item of that size with evenly spaced colours, which are interpolated unless `is_banded`.
void color_bar(std::span<const vec3> colors, const ImVec2& size, bool is_banded = false);

struct Grip {
    bool pressed = false;
    bool hot = false;  ///< under the pointer, or held
    /// The position to which a drag moves the handle's centre.
    std::optional<dvec2> dragged_to;
};

/// An invisible drag handle centred on `position`. It is registered as a landmark.
Grip grip(std::string_view name, const dvec2& position, const ImVec2& size, std::string_view help);

}  // namespace gnomon::kit
