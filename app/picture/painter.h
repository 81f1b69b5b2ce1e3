// 2D drawing into a tone-mapped still. Positions are in pixels from its top left corner, and drawing is clipped to the
// still.
#pragma once

#include <span>

#include "app/picture/lettering.h"
#include "engine/render/session/still.h"

namespace gnomon {

// Colours are sRGB.
inline constexpr vec3 text_color(0.93F, 0.94F, 0.96F);
inline constexpr vec3 plate_color(0.09F, 0.10F, 0.12F);
inline constexpr float plate_opacity = 0.9F;

void fill(Still& still, glm::ivec2 corner, glm::ivec2 size, const vec3& color, float opacity = 1);
/// Fills a convex polygon, with antialiased edges.
void fill_polygon(Still& still, std::span<const dvec2> corners, const vec3& color);
// These two are antialiased too, and the fourth element of `ink` is its opacity.
void stroke_line(Still& still, const dvec2& from, const dvec2& to, double width, const vec4& ink);
void stroke_circle(Still& still, const dvec2& center, double radius, double width, const vec4& ink);

/// Draws UTF-8 text on one line. A very long text is truncated with an ellipsis.
class Pen {
public:
    Pen(const TextStyle& style, const vec3& ink) : style_(style), ink_(ink) {}

    int width(std::string_view text) const;
    void write(Still& still, glm::ivec2 corner, std::string_view text) const;

private:
    TextStyle style_;
    vec3 ink_;
};

}  // namespace gnomon
