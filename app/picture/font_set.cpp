#include "app/picture/font_set.h"

#include "app/picture/lettering.h"
#include "engine/support/error.h"

namespace gnomon {

FontSet::FontSet(bool bold) : bold_(bold), library_(nullptr, FT_Done_FreeType) {
    const std::string_view font = embedded_font(bold);
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) == 0) library_.reset(library);
    if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(font.data()), static_cast<FT_Long>(font.size()), 0,
                           &own_) != 0)
        fail("the font that Gnomon was built with cannot be read");
}

FT_Face FontSet::system_face_for(char32_t character) {
    const auto [known, is_new] = found_.try_emplace(character, nullptr);
    if (!is_new) return known->second;
    if (!files_) files_ = platform::system_fonts(bold_);
    for (size_t i = 0; i < files_->size() && known->second == nullptr; ++i) {
        if (i == opened_.size()) {
            FT_Face face = nullptr;
            const bool is_open = FT_New_Face(library_.get(), (*files_)[i].path.c_str(), (*files_)[i].face, &face) == 0;
            opened_.push_back(is_open && FT_IS_SCALABLE(face) ? face : nullptr);
        }
        if (opened_[i] != nullptr && FT_Get_Char_Index(opened_[i], character) != 0) known->second = opened_[i];
    }
    return known->second;
}

std::vector<FT_Face> FontSet::faces_for(std::u32string_view text, int line_height) {
    const FT_F26Dot6 em = FT_MulDiv(FT_Long{64} * line_height, own_->units_per_EM, own_->ascender - own_->descender);
    std::vector<FT_Face> faces;
    FT_Face previous = own_;
    for (const char32_t character : text) {
        const auto has_it = [&](FT_Face face) { return FT_Get_Char_Index(face, character) != 0; };
        // A mark or a joiner is shaped with its letter only if both are in one face.
        FT_Face face = !is_in_font_atlas(character) && has_it(previous) ? previous
                       : has_it(own_)                                   ? own_
                                                                        : system_face_for(character);
        if (face == nullptr) face = previous;
        if (faces.empty() || face != previous) FT_Set_Char_Size(face, 0, em, 0, 0);
        faces.push_back(previous = face);
    }
    return faces;
}

}  // namespace gnomon
