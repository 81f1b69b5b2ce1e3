#include "app/picture/lettering.h"

#include <raqm.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <span>
#include <utility>

#include "app/picture/font_set.h"
#include "engine/support/embedded.h"
#include "engine/support/encoding.h"

namespace gnomon {

/// The regular face, then the bold one.
std::span<const EmbeddedFile> font_files();

namespace {

constexpr int subpixels = 64;
constexpr int longest_side = 4096;

using Glyphs = std::vector<raqm_glyph_t>;

/// Guards the fonts, whose faces hold a size and a glyph.
std::mutex fonts_mutex;

/// The glyphs of one line, from left to right.
Glyphs shape(std::u32string_view text, const TextStyle& style) {
    static std::array fonts{FontSet(false), FontSet(true)};
    if (text.empty()) return {};
    const std::vector<FT_Face> faces = fonts.at(style.bold ? 1 : 0).faces_for(text, style.height);
    const std::vector<uint32_t> characters(text.begin(), text.end());
    const std::unique_ptr<raqm_t, void (*)(raqm_t*)> layout(raqm_create(), raqm_destroy);
    raqm_set_text(layout.get(), characters.data(), characters.size());
    raqm_set_par_direction(layout.get(), RAQM_DIRECTION_LTR);
    // Otherwise the font would draw "->" as an arrow, and the x of "8x8" as a cross.
    raqm_add_font_feature(layout.get(), "-calt", -1);
    for (size_t i = 0; i < faces.size(); ++i) raqm_set_freetype_face_range(layout.get(), faces[i], i, 1);
    raqm_set_freetype_load_flags(layout.get(), FT_LOAD_NO_HINTING);
    size_t count = 0;
    const raqm_glyph_t* glyphs = raqm_layout(layout.get()) ? raqm_get_glyphs(layout.get(), &count) : nullptr;
    return {glyphs, glyphs + count};
}

/// Breaks after the last space that fits, or else before the first character that does not.
void add_wrapped(std::u32string_view paragraph, const TextStyle& style, std::vector<Glyphs>& lines) {
    size_t start = 0;
    if (style.wrap > 0) {
        std::vector<int> advances(paragraph.size());
        for (const raqm_glyph_t& glyph : shape(paragraph, style)) advances.at(glyph.cluster) += glyph.x_advance;
        int width = 0;
        for (size_t at = 0; at < paragraph.size(); ++at) {
            width += advances[at];
            if (width <= subpixels * style.wrap || at == start || advances[at] == 0) continue;
            const size_t space = paragraph.substr(start, at + 1 - start).rfind(U' ');
            const bool has_space = space != std::u32string_view::npos;
            lines.push_back(shape(paragraph.substr(start, has_space ? space : at - start), style));
            start = has_space ? start + space + 1 : at;
            at = start - 1;
            width = 0;
        }
    }
    lines.push_back(shape(paragraph.substr(start), style));
}

std::vector<Glyphs> lay_out(std::string_view text, const TextStyle& style) {
    const std::u32string characters = code_points(text);
    std::vector<Glyphs> lines;
    for (size_t start = 0; start <= characters.size();) {
        const size_t end = std::min(characters.find(U'\n', start), characters.size());
        add_wrapped(std::u32string_view(characters).substr(start, end - start), style, lines);
        start = end + 1;
    }
    return lines;
}

Size size_of(const std::vector<Glyphs>& lines, const TextStyle& style) {
    int64_t widest = 0;
    for (const Glyphs& line : lines) {
        int64_t width = subpixels - 1;
        for (const raqm_glyph_t& glyph : line) width += glyph.x_advance;
        widest = std::max(widest, width / subpixels);
    }
    return {static_cast<uint32_t>(std::min<int64_t>(widest, longest_side)),
            static_cast<uint32_t>(std::min<int64_t>(std::ssize(lines) * style.height, longest_side))};
}

/// `x` is in subpixels.
void draw_glyph(const raqm_glyph_t& glyph, FT_Pos x, int baseline, TextBitmap& target) {
    FT_Vector shift{x + glyph.x_offset, glyph.y_offset};
    FT_Set_Transform(glyph.ftface, nullptr, &shift);
    const bool is_drawn =
        FT_Load_Glyph(glyph.ftface, glyph.index, FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) == 0;
    FT_Set_Transform(glyph.ftface, nullptr, nullptr);
    const FT_GlyphSlotRec& slot = *glyph.ftface->glyph;
    for (int row = 0; is_drawn && std::cmp_less(row, slot.bitmap.rows); ++row) {
        for (int column = 0; std::cmp_less(column, slot.bitmap.width); ++column) {
            const auto across = static_cast<uint32_t>(slot.bitmap_left + column);
            const auto down = static_cast<uint32_t>(baseline - slot.bitmap_top + row);
            if (across >= target.size.width || down >= target.size.height) continue;
            uint8_t& coverage = target.coverage[size_t{down} * target.size.width + across];
            coverage =
                static_cast<uint8_t>(std::min(255, coverage + slot.bitmap.buffer[row * slot.bitmap.pitch + column]));
        }
    }
}

}  // namespace

std::string_view embedded_font(bool bold) {
    return font_files()[bold ? 1 : 0].bytes;
}

bool is_in_font_atlas(char32_t character) {
    for (size_t range = 0; range < embedded_font_ranges.size(); range += 2) {
        if (character >= embedded_font_ranges[range] && character <= embedded_font_ranges[range + 1]) return true;
    }
    return character < embedded_font_ranges.front();
}

bool needs_system_fonts(std::string_view text) {
    if (std::all_of(text.begin(), text.end(), [](char byte) { return static_cast<uint8_t>(byte) < 0x80; }))
        return false;
    const std::u32string characters = code_points(text);
    return !std::all_of(characters.begin(), characters.end(), is_in_font_atlas);
}

Size measure_text(std::string_view text, const TextStyle& style) {
    const std::lock_guard lock(fonts_mutex);
    return size_of(lay_out(text, style), style);
}

TextBitmap rasterize_text(std::string_view text, const TextStyle& style) {
    const std::lock_guard lock(fonts_mutex);
    const std::vector<Glyphs> lines = lay_out(text, style);
    const Size size = size_of(lines, style);
    const auto margin = static_cast<uint32_t>(style.height / 2);
    TextBitmap bitmap{{size.width + 2 * margin, size.height + 2 * margin}, static_cast<int>(margin)};
    bitmap.coverage.resize(bitmap.size.area());
    int baseline = bitmap.margin + (8 * style.height + 5) / 10;
    for (const Glyphs& line : lines) {
        FT_Pos x = FT_Pos{subpixels} * bitmap.margin;
        for (size_t i = 0; i < line.size() && std::cmp_less(x / subpixels, bitmap.size.width); x += line[i++].x_advance)
            draw_glyph(line[i], x, baseline, bitmap);
        baseline += style.height;
    }
    return bitmap;
}

}  // namespace gnomon
