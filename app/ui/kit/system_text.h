// Text that ImGui's font cannot render, such as Chinese or Arabic, is rasterised with the system's fonts and drawn as a
// texture.
#pragma once

#include <imgui.h>

#include <string_view>

namespace gnomon::kit {

// These functions take text in any script, and use the current font. Lines break at `wrap`, if that is above 0.
ImVec2 extent_of_text(std::string_view words, float wrap = 0);
/// Draws into the current ImGui window, without adding an item.
void draw_text(const ImVec2& corner, ImU32 ink, std::string_view words, float wrap = 0);

/// Clears the cache of text textures if it has more than `max_kept`. Call it between frames, and before the GL context
/// is destroyed.
void trim_text_cache(size_t max_kept);

}  // namespace gnomon::kit
