#include "app/ui/kit/icons.h"

#include <initializer_list>
#include <numbers>

#include <cmath>
#include "app/ui/kit/theme.h"

namespace gnomon::kit {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// Positions are in points from the icon's centre, and angles are in half turns, clockwise from the right.
struct Strokes {
    ImVec2 middle;
    ImU32 ink;
    ImDrawList& list = *ImGui::GetWindowDrawList();

    ImVec2 at(const ImVec2& position) const {
        return {middle.x + position.x * ui_scale(), middle.y + position.y * ui_scale()};
    }
    void line(std::initializer_list<ImVec2> positions, ImDrawFlags flags = 0) const {
        for (const ImVec2& position : positions) list.PathLineTo(at(position));
        list.PathStroke(ink, flags, 1.4F * ui_scale());
    }
    void loop(std::initializer_list<ImVec2> positions) const { line(positions, ImDrawFlags_Closed); }
    void arc(const ImVec2& center, float radius, float from = 0, float to = 2) const {
        list.PathArcTo(at(center), radius * ui_scale(), from * pi, to * pi, 24);
        line({});
    }
};

}  // namespace

void draw_icon(Icon icon, const ImVec2& middle, ImU32 ink) {
    const Strokes draw{middle, ink};
    switch (icon) {
        case Icon::page:
            draw.loop({{-6, -8}, {2, -8}, {6, -4}, {6, 8}, {-6, 8}});
            draw.line({{-3, 0}, {3, 0}});
            return draw.line({{-3, 4}, {3, 4}});
        case Icon::cube:
            draw.loop({{0, -9}, {8, -4.5F}, {8, 4.5F}, {0, 9}, {-8, 4.5F}, {-8, -4.5F}});
            draw.line({{-8, -4.5F}, {0, 0}, {8, -4.5F}});
            return draw.line({{0, 0}, {0, 9}});
        case Icon::camera:
            draw.loop({{-9, -5}, {3, -5}, {3, 6}, {-9, 6}});
            return draw.line({{3, -1}, {9, -4}, {9, 5}, {3, 2}});
        case Icon::half_moon:
            draw.list.PathArcTo(middle, 8 * ui_scale(), -pi / 2, pi / 2, 16);
            draw.list.PathFillConvex(ink);
            return draw.arc({0, 0}, 8);
        case Icon::bulb:
            draw.arc({0, -3}, 6, 0.67F, 2.33F);
            draw.line({{-3, 2}, {-3, 5}, {3, 5}, {3, 2}});
            return draw.line({{-2, 8}, {2, 8}});
        case Icon::sunrise:
            for (const float turn : {1.15F, 1.38F, 1.62F, 1.85F}) {
                const ImVec2 out(std::cos(turn * pi), std::sin(turn * pi));
                draw.line({{8 * out.x, 5 + 8 * out.y}, {11 * out.x, 5 + 11 * out.y}});
            }
            draw.line({{-10, 5}, {10, 5}});
            return draw.arc({0, 5}, 5, 1, 2);
        case Icon::braces:
            for (const float side : {-1.0F, 1.0F}) {
                for (const float half : {-1.0F, 1.0F})
                    draw.line({{3 * side, 8 * half},
                               {5 * side, 8 * half},
                               {6 * side, 6.5F * half},
                               {6 * side, 2 * half},
                               {9 * side, 0}});
            }
            return;
        case Icon::crosshair:
            for (const float side : {-1.0F, 1.0F}) {
                draw.line({{3 * side, 0}, {10 * side, 0}});
                draw.line({{0, 3 * side}, {0, 10 * side}});
            }
            return draw.arc({0, 0}, 6.5F);
        case Icon::checklist:
            for (const float row : {-6.0F, 0.0F, 6.0F}) {
                draw.line({{-9, row}, {-7, row + 2}, {-4, row - 2}});
                draw.line({{0, row}, {9, row}});
            }
            return;
        case Icon::gauge: draw.arc({0, 2}, 9, 0.85F, 2.15F); return draw.line({{0, 3}, {4, -3}});
        case Icon::chip:
            for (const float pin : {-3.0F, 3.0F}) {
                for (const float side : {-1.0F, 1.0F}) {
                    draw.line({{pin, 6 * side}, {pin, 9 * side}});
                    draw.line({{6 * side, pin}, {9 * side, pin}});
                }
            }
            return draw.loop({{-6, -6}, {6, -6}, {6, 6}, {-6, 6}});
    }
}

}  // namespace gnomon::kit
