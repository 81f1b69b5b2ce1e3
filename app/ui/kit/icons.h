#pragma once

#include <imgui.h>

#include <cstdint>

namespace gnomon::kit {

enum class Icon : uint8_t { page, cube, camera, half_moon, bulb, sunrise, braces, crosshair, checklist, gauge, chip };

/// Draws an icon about 20 points wide into the current ImGui window.
void draw_icon(Icon icon, const ImVec2& middle, ImU32 ink);

}  // namespace gnomon::kit
