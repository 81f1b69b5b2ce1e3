// Text that ImGui's font cannot set, such as Chinese or Arabic, is drawn as a picture of it in the system's fonts.
#pragma once

#include <imgui.h>

#include <string_view>

namespace gnomon::kit {

// All are for text in any script, in the current font. Lines break at `wrap`, if that is above 0.
ImVec2 extent_of_text(std::string_view words, float wrap = 0);
/// Into the current ImGui window, with no item.
void draw_text(const ImVec2& corner, ImU32 ink, std::string_view words, float wrap = 0);

/// Between frames, and before the GL context goes: drops the pictures if there are more than so many.
void drop_text_pictures(size_t most_kept);

}  // namespace gnomon::kit
