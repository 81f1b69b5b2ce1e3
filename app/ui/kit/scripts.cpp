#include "app/ui/kit/scripts.h"

#include <epoxy/gl.h>

#include <cmath>
#include <map>
#include <string>
#include <tuple>

#include "app/picture/lettering.h"
#include "app/ui/kit/theme.h"

namespace gnomon::kit {
namespace {

struct TextPicture {
    Size size;
    int baseline = 0;
    GLuint texture = 0;  ///< none until it is drawn
};

std::map<std::tuple<std::string, bool, int, int>, TextPicture> pictures;

Type type_for(float wrap) {
    return {font_is_bold(), static_cast<int>(ImGui::GetFontSize()), static_cast<int>(wrap)};
}

TextPicture& picture_of(std::string_view words, const Type& type) {
    const auto [entry, is_new] = pictures.try_emplace({std::string(words), type.bold, type.height, type.wrap});
    if (is_new) entry->second.size = measure_in_system_fonts(words, type);
    return entry->second;
}

void upload(const Lettering& lettering, TextPicture& picture) {
    std::vector<uint8_t> rgba(4 * lettering.coverage.size(), UINT8_MAX);
    for (size_t i = 0; i < lettering.coverage.size(); ++i) rgba[4 * i + 3] = lettering.coverage[i];
    picture.baseline = lettering.baseline;
    glGenTextures(1, &picture.texture);
    glBindTexture(GL_TEXTURE_2D, picture.texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, static_cast<GLsizei>(lettering.size.width),
                 static_cast<GLsizei>(lettering.size.height), 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
    glBindTexture(GL_TEXTURE_2D, 0);
}

}  // namespace

ImVec2 extent_of_text(std::string_view words, float wrap) {
    if (words.empty()) return {0, ImGui::GetFontSize()};
    if (!needs_system_fonts(words)) return ImGui::CalcTextSize(words.data(), words.data() + words.size(), false, wrap);
    const Size size = picture_of(words, type_for(wrap)).size;
    // Other fonts have taller lines, and one line must not push the rows apart.
    const auto height = static_cast<float>(size.height);
    return {static_cast<float>(size.width), height < 2 * ImGui::GetFontSize() ? ImGui::GetFontSize() : height};
}

void draw_text(const ImVec2& corner, ImU32 ink, std::string_view words, float wrap) {
    ImDrawList* list = ImGui::GetWindowDrawList();
    if (words.empty()) return;
    if (!needs_system_fonts(words))
        return list->AddText(ImGui::GetFont(), ImGui::GetFontSize(), corner, ink, words.data(),
                             words.data() + words.size(), wrap);
    TextPicture& picture = picture_of(words, type_for(wrap));
    if (picture.texture == 0) upload(letter_in_system_fonts(words, type_for(wrap)), picture);
    const ImVec2 low(std::round(corner.x),
                     std::round(corner.y + 0.8F * ImGui::GetFontSize()) - static_cast<float>(picture.baseline));
    list->AddImage(texture_id(picture.texture), low,
                   {low.x + static_cast<float>(picture.size.width), low.y + static_cast<float>(picture.size.height)},
                   {0, 0}, {1, 1}, ink);
}

void drop_text_pictures(size_t most_kept) {
    if (pictures.size() <= most_kept) return;
    for (const auto& [key, picture] : pictures) glDeleteTextures(1, &picture.texture);
    pictures.clear();
}

}  // namespace gnomon::kit
