#pragma once

#include <cstdint>

#include "app/ui/kit/imgui_versions.h"

namespace gnomon::kit {

namespace color {

constexpr ImU32 rgb(uint32_t hex, uint32_t alpha = 255) {
    return IM_COL32(hex >> 16U, (hex >> 8U) & 255U, hex & 255U, alpha);
}

constexpr ImU32 none = 0;
constexpr ImU32 shade = rgb(0x000000, 140);
constexpr ImU32 sunken = rgb(0x141518);
constexpr ImU32 panel = rgb(0x1B1D21);
constexpr ImU32 raised = rgb(0x23262B);
constexpr ImU32 field = rgb(0x2A2D34);
constexpr ImU32 hovered = rgb(0x353942);
constexpr ImU32 pressed = rgb(0x40454F);
constexpr ImU32 line = rgb(0x31343B);
constexpr ImU32 text = rgb(0xE8E6E1);
constexpr ImU32 dim = rgb(0x9DA1AA);
constexpr ImU32 faint = rgb(0x6B707A);
constexpr ImU32 accent = rgb(0xF2A649);
constexpr ImU32 accent_trace = rgb(0xF2A649, 16);
constexpr ImU32 accent_wash = rgb(0xF2A649, 46);
constexpr ImU32 accent_half = rgb(0xF2A649, 110);
constexpr ImU32 error = rgb(0xF07167);
constexpr ImU32 good = rgb(0x7FD58A);
constexpr ImU32 cool = rgb(0x74AEF6);

}  // namespace color

enum class Font : uint8_t { body, bold, small, heading, title, tiny };

/// Loads the fonts and sets the style of a new ImGui context.
void apply_theme(float scale);

bool font_is_bold();

float ui_scale();
/// Converts a length at scale 1 to whole pixels at the current UI scale.
float px(float points);
/// The menu bar spans the window, and the picture starts under it.
inline float menu_bar_height() {
    return px(32);
}

/// Changes the font, the colours and the spacing until it goes out of scope.
class Styled {
public:
    Styled() = default;
    ~Styled();
    Styled(const Styled&) = delete;
    Styled& operator=(const Styled&) = delete;

    Styled& font(Font font);
    Styled& color(ImGuiCol part, ImU32 value);
    Styled& set(ImGuiStyleVar variable, float value);
    Styled& set(ImGuiStyleVar variable, const ImVec2& value);

private:
    int fonts_ = 0;
    int colors_ = 0;
    int variables_ = 0;
};

}  // namespace gnomon::kit
