#include <ft2build.h>
#include FT_FREETYPE_H

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

#include "app/commands/output/legend_output.h"
#include "engine/support/embedded.h"
#include "engine/support/error.h"

namespace gnomon {

std::span<const EmbeddedFile> font_files();

namespace {

using glm::ivec2;

constexpr vec3 ink(0.93F, 0.94F, 0.96F);
constexpr vec3 backing(0.09F, 0.10F, 0.12F);

void blend(Still& still, ivec2 at, const vec3& color, float opacity) {
    if (at.x < 0 || at.y < 0 || std::cmp_greater_equal(at.x, still.size.width) ||
        std::cmp_greater_equal(at.y, still.size.height)) {
        return;
    }
    uint8_t* pixel = &still.rgba[4 * (static_cast<size_t>(at.y) * still.size.width + at.x)];
    for (int i = 0; i < 3; ++i) {
        pixel[i] =
            static_cast<uint8_t>(std::lround(glm::mix<float>(pixel[i], 255 * std::min(color[i], 1.0F), opacity)));
    }
}

void fill(Still& still, ivec2 corner, ivec2 size, const vec3& color, float opacity = 1) {
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) blend(still, corner + ivec2(x, y), color, opacity);
    }
}

/// The text is UTF-8. A very long one ends in an ellipsis.
std::vector<int> characters_of(std::string_view text) {
    constexpr size_t longest = 72;
    std::vector<int> characters;
    for (const char letter : text) {
        const auto byte = static_cast<uint8_t>(letter);
        const int ones = std::countl_one(byte);
        if (ones != 1 || characters.empty()) characters.push_back(0);
        characters.back() = (characters.back() & 0x7FFF) << 6 | (byte & 0x7F >> ones);
    }
    if (characters.size() > longest) {
        characters.resize(longest);
        characters.back() = 0x2026;
    }
    return characters;
}

class Pen {
public:
    Pen(bool bold, int height) : height_(height) {
        const std::string_view font = font_files()[bold ? 1 : 0].bytes;
        FT_Library library = nullptr;
        if (FT_Init_FreeType(&library) == 0) library_.reset(library);
        FT_Size_RequestRec size{FT_SIZE_REQUEST_TYPE_REAL_DIM, 0, height * subpixels};
        if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(font.data()), std::ssize(font), 0, &face_) !=
                0 ||
            FT_Request_Size(face_, &size) != 0)
            fail("the font that Gnomon was built with cannot be read");
    }

    int width(std::string_view text) const {
        FT_Pos sum = 0;
        for (const int character : characters_of(text)) sum += glyph(character, 0).advance.x;
        return static_cast<int>((sum + subpixels - 1) / subpixels);
    }

    void write(Still& still, ivec2 corner, std::string_view text) const {
        FT_Pos x = 0;
        for (const int character : characters_of(text)) {
            const FT_GlyphSlotRec& drawn = glyph(character, x);
            const FT_Bitmap& coverage = drawn.bitmap;
            const ivec2 start = corner + ivec2(drawn.bitmap_left, height_ * 4 / 5 - drawn.bitmap_top);
            for (int row = 0; std::cmp_less(row, coverage.rows); ++row) {
                for (int column = 0; std::cmp_less(column, coverage.width); ++column) {
                    blend(still, start + ivec2(column, row), ink,
                          static_cast<float>(coverage.buffer[row * coverage.pitch + column]) / 255);
                }
            }
            x += drawn.advance.x;
        }
    }

private:
    static constexpr FT_Pos subpixels = 64;

    /// It holds until the next call.
    const FT_GlyphSlotRec& glyph(int character, FT_Pos x) const {
        FT_Vector shift{x, 0};
        FT_Set_Transform(face_, nullptr, &shift);
        FT_Load_Char(face_, static_cast<FT_ULong>(character), FT_LOAD_RENDER | FT_LOAD_NO_HINTING);
        return *face_->glyph;
    }

    std::unique_ptr<FT_LibraryRec_, FT_Error (*)(FT_Library)> library_{nullptr, FT_Done_FreeType};
    FT_Face face_ = nullptr;  ///< owned by the library
    int height_;
};

/// The bar, with its labels under it.
void draw_ramp(const Legend& legend, const Pen& pen, ivec2 corner, ivec2 size, Still& still) {
    const size_t last = legend.ramp.size() - 1;
    for (int x = 0; x < size.x; ++x) {
        const float place = (static_cast<float>(x) + 0.5F) / static_cast<float>(size.x) * static_cast<float>(last);
        const auto stop = static_cast<size_t>(place);
        fill(still, corner + ivec2(x, 0), {1, size.y},
             glm::mix(legend.ramp[stop], legend.ramp[std::min(stop + 1, last)], glm::fract(place)));
    }
    const int ticks = static_cast<int>(legend.ticks.size());
    for (int i = 0; i < ticks; ++i) {
        const int x = (size.x - pen.width(legend.ticks[i])) * i / std::max(ticks - 1, 1);
        pen.write(still, corner + ivec2(x, size.y * 5 / 4), legend.ticks[i]);
    }
}

}  // namespace

void draw_legend(const Legend& legend, Corner corner, Still& still) {
    const int em = std::max(static_cast<int>(std::min(still.size.height, still.size.width) / 44), 14);
    const int line = em * 7 / 5;
    const int margin = em * 3 / 4;
    const Pen regular(false, em);
    const Pen bold(true, em);

    int width = std::max({bold.width(legend.title), regular.width(legend.note), legend.ramp.empty() ? 0 : 12 * em});
    for (const Legend::Swatch& swatch : legend.swatches) width = std::max(width, line + regular.width(swatch.label));
    const int lines =
        (legend.note.empty() ? 0 : 1) + (legend.ramp.empty() ? 0 : 2) + static_cast<int>(legend.swatches.size());
    const ivec2 size = ivec2(width, em + lines * line) + 2 * margin;
    ivec2 at(corner == Corner::top_left ? margin : static_cast<int>(still.size.width) - margin - size.x, margin);
    fill(still, at, size, backing, 0.9F);

    at += margin;
    bold.write(still, at, legend.title);
    if (!legend.note.empty()) {
        at.y += line;
        regular.write(still, at, legend.note);
    }
    if (!legend.ramp.empty()) {
        draw_ramp(legend, regular, at + ivec2(0, line), {width, em}, still);
        at.y += 2 * line;
    }
    for (const Legend::Swatch& swatch : legend.swatches) {
        at.y += line;
        fill(still, at, ivec2(em), swatch.color);
        regular.write(still, at + ivec2(line, 0), swatch.label);
    }
}

}  // namespace gnomon
