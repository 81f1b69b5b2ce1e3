#pragma once

#include <span>

#include "app/ui/kit/widgets.h"
#include "engine/scene/math.h"
#include "engine/support/size.h"

// Marks that stay legible on any picture. They go into the current ImGui window, and places are in pixels.
namespace gnomon::kit {

ImVec2 point_of(const dvec2& place);
ImVec2 extent_of(Size size);

ImU32 ink_of(const vec3& srgb);
/// A light's colour, near enough.
ImU32 tint_of(const vec3& linear);
ImU32 faded(ImU32 ink, float opacity);

/// With a dark edge. `width` is in points.
void line(const dvec2& from, const dvec2& to, ImU32 ink, float width = 1.5F);
void dashed_line(const dvec2& from, const dvec2& to, ImU32 ink);
void dot(const dvec2& place, float radius, ImU32 ink);
void square(const dvec2& place, float radius, ImU32 ink);
void ring(const dvec2& place, float radius, ImU32 ink);
/// Words on a dark plate, with its `pivot` (from 0 to 1 each way) at `place`, but inside the window.
void tag(const dvec2& place, const ImVec2& pivot, std::string_view words, ImU32 ink = color::text);

/// Evenly spaced colours, as an item of that size. They blend, unless they are bands.
void color_bar(std::span<const vec3> colors, const ImVec2& size, bool is_banded = false);

struct Grip {
    bool pressed = false;
    bool hot = false;  ///< under the pointer, or held
    /// Where a drag wants its middle.
    std::optional<dvec2> dragged_to;
};

/// An unseen handle around `place`, which is a landmark.
Grip grip(std::string_view name, const dvec2& place, const ImVec2& size, std::string_view help);

}  // namespace gnomon::kit
