#include "app/ui/kit/system_text.h"

#include <cmath>
#include <map>
#include <string>
#include <tuple>

#include "app/desktop/gl.h"
#include "app/picture/lettering.h"
#include "app/ui/kit/texture.h"
#include "app/ui/kit/theme.h"

namespace gnomon::kit {
namespace {

struct TextTexture {
    Size size;
    int margin = 0;
    GLuint texture = 0;  ///< 0 until the text is first drawn
};

std::map<std::tuple<std::string, bool, int, int>, TextTexture> text_textures;

TextStyle style_for(float wrap) {
    return {font_is_bold(), static_cast<int>(ImGui::GetFontSize()), static_cast<int>(wrap)};
}

TextTexture& cached_text(std::string_view words, const TextStyle& style) {
    const auto [entry, is_new] = text_textures.try_emplace({std::string(words), style.bold, style.height, style.wrap});
    if (is_new) entry->second.size = measure_text(words, style);
    return entry->second;
}

void upload(const TextBitmap& text_bitmap, TextTexture& cached) {
    std::vector<uint8_t> rgba(4 * text_bitmap.coverage.size(), UINT8_MAX);
    for (size_t i = 0; i < text_bitmap.coverage.size(); ++i) rgba[4 * i + 3] = text_bitmap.coverage[i];
    cached.margin = text_bitmap.margin;
    upload_texture(cached.texture, text_bitmap.size, rgba.data());
}

}  // namespace

ImVec2 extent_of_text(std::string_view words, float wrap) {
    if (words.empty()) return {0, ImGui::GetFontSize()};
    if (!needs_system_fonts(words)) return ImGui::CalcTextSize(words.data(), words.data() + words.size(), false, wrap);
    const Size size = cached_text(words, style_for(wrap)).size;
    return {static_cast<float>(size.width), static_cast<float>(size.height)};
}

void draw_text(const ImVec2& corner, ImU32 ink, std::string_view words, float wrap) {
    ImDrawList* list = ImGui::GetWindowDrawList();
    if (words.empty()) return;
    if (!needs_system_fonts(words))
        return list->AddText(ImGui::GetFont(), ImGui::GetFontSize(), corner, ink, words.data(),
                             words.data() + words.size(), wrap);
    TextTexture& cached = cached_text(words, style_for(wrap));
    if (cached.texture == 0) upload(rasterize_text(words, style_for(wrap)), cached);
    const auto margin = static_cast<float>(cached.margin);
    const ImVec2 low(std::round(corner.x) - margin, std::round(corner.y) - margin);
    const ImVec2 high(low.x + static_cast<float>(cached.size.width) + 2 * margin,
                      low.y + static_cast<float>(cached.size.height) + 2 * margin);
    list->AddImage(texture_id(cached.texture), low, high, {0, 0}, {1, 1}, ink);
}

void trim_text_cache(size_t max_kept) {
    if (text_textures.size() <= max_kept) return;
    for (const auto& [key, cached] : text_textures) glDeleteTextures(1, &cached.texture);
    text_textures.clear();
}

}  // namespace gnomon::kit
