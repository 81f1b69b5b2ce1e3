#include "app/picture/painter.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <glib.h>

#include <algorithm>
#include <utility>

#include "engine/support/encoding.h"
#include "engine/support/error.h"

namespace gnomon {
namespace {

using glm::ivec2;

constexpr FT_Pos subpixels = 64;

void blend(Still& still, ivec2 at, const vec3& color, float opacity) {
    if (at.x < 0 || at.y < 0 || std::cmp_greater_equal(at.x, still.size.width) ||
        std::cmp_greater_equal(at.y, still.size.height) || opacity <= 0) {
        return;
    }
    uint8_t* pixel = &still.rgba[4 * (static_cast<size_t>(at.y) * still.size.width + at.x)];
    const float alpha = opacity + (1 - opacity) * static_cast<float>(pixel[3]) / 255;
    for (int i = 0; i < 3; ++i) {
        pixel[i] = static_cast<uint8_t>(
            std::lround(glm::mix<float>(pixel[i], 255 * std::min(color[i], 1.0F), opacity / alpha)));
    }
    pixel[3] = static_cast<uint8_t>(std::lround(255 * alpha));
}

void blit_coverage(Still& still, ivec2 corner, const uint8_t* coverage, Size size, int pitch, const vec3& ink) {
    for (int row = 0; std::cmp_less(row, size.height); ++row) {
        for (int column = 0; std::cmp_less(column, size.width); ++column)
            blend(still, corner + ivec2(column, row), ink, static_cast<float>(coverage[row * pitch + column]) / 255);
    }
}

/// Inks the pixels of a box that lie within half of `width` of a shape.
template <class Distance>
void stroke(Still& still, const dvec2& low, const dvec2& high, double width, const vec4& ink,
            const Distance& distance) {
    const ivec2 first(glm::floor(low - width));
    const ivec2 last(glm::ceil(high + width));
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const double coverage = std::min(width / 2 + 0.5 - distance(dvec2(x, y) + 0.5), 1.0);
            if (coverage > 0) blend(still, {x, y}, vec3(ink), ink.a * static_cast<float>(coverage));
        }
    }
}

std::string shortened(std::string_view text) {
    constexpr glong max_characters = 72;
    std::string line = readable(text);
    if (g_utf8_strlen(line.c_str(), -1) <= max_characters) return line;
    line.resize(static_cast<size_t>(g_utf8_offset_to_pointer(line.c_str(), max_characters - 1) - line.c_str()));
    return line + "…";
}

/// Rasterises each glyph at the current pen position and calls `visit` with it. Returns the total width.
template <class Visit>
int for_each_glyph(FT_Face face, const std::string& line, const Visit& visit) {
    FT_Vector shift{0, 0};
    for (const gchar* next = line.c_str(); *next != 0; next = g_utf8_next_char(next)) {
        FT_Set_Transform(face, nullptr, &shift);
        FT_Load_Char(face, g_utf8_get_char(next), FT_LOAD_RENDER | FT_LOAD_NO_HINTING);
        visit(*face->glyph);
        shift.x += face->glyph->advance.x;
    }
    return static_cast<int>((shift.x + subpixels - 1) / subpixels);
}

}  // namespace

void fill(Still& still, ivec2 corner, ivec2 size, const vec3& color, float opacity) {
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) blend(still, corner + ivec2(x, y), color, opacity);
    }
}

void fill_polygon(Still& still, std::span<const dvec2> corners, const vec3& color) {
    dvec2 low(HUGE_VAL);
    dvec2 high(-HUGE_VAL);
    dvec2 middle(0);
    for (const dvec2& corner : corners) {
        low = glm::min(low, corner);
        high = glm::max(high, corner);
        middle += corner / static_cast<double>(corners.size());
    }
    for (auto y = static_cast<int>(low.y) - 1; y <= high.y; ++y) {
        for (auto x = static_cast<int>(low.x) - 1; x <= high.x; ++x) {
            double edge_distance = HUGE_VAL;
            for (size_t i = 0; i < corners.size(); ++i) {
                const dvec2 edge = glm::normalize(corners[(i + 1) % corners.size()] - corners[i]);
                const dvec2 edge_normal(-edge.y, edge.x);
                edge_distance = std::min(edge_distance, glm::dot(dvec2(x, y) + 0.5 - corners[i], edge_normal) *
                                                            glm::sign(glm::dot(middle - corners[i], edge_normal)));
            }
            blend(still, {x, y}, color, static_cast<float>(std::min(edge_distance + 0.5, 1.0)));
        }
    }
}

void stroke_line(Still& still, const dvec2& from, const dvec2& to, double width, const vec4& ink) {
    const dvec2 span = to - from;
    const double squared_length = std::max(glm::dot(span, span), 1e-12);
    stroke(still, glm::min(from, to), glm::max(from, to), width, ink, [&](const dvec2& point) {
        return glm::distance(point, from + std::clamp(glm::dot(point - from, span) / squared_length, 0.0, 1.0) * span);
    });
}

void stroke_circle(Still& still, const dvec2& center, double radius, double width, const vec4& ink) {
    stroke(still, center - radius, center + radius, width, ink,
           [&](const dvec2& point) { return std::abs(glm::distance(point, center) - radius); });
}

Pen::Pen(const TextStyle& style, const vec3& ink) : library_(nullptr, FT_Done_FreeType), style_(style), ink_(ink) {
    const std::string_view font = embedded_font(style.bold);
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) == 0) library_.reset(library);
    FT_Size_RequestRec size{FT_SIZE_REQUEST_TYPE_REAL_DIM, 0, style.height * subpixels};
    if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(font.data()), std::ssize(font), 0, &face_) != 0 ||
        FT_Request_Size(face_, &size) != 0)
        fail("the font that Gnomon was built with cannot be read");
}

int Pen::width(std::string_view text) const {
    const std::string line = shortened(text);
    if (needs_system_fonts(line)) return static_cast<int>(measure_in_system_fonts(line, style_).width);
    return for_each_glyph(face_, line, [](const FT_GlyphSlotRec&) {});
}

void Pen::write(Still& still, ivec2 corner, std::string_view text) const {
    const std::string line = shortened(text);
    const ivec2 start = corner + ivec2(0, style_.height * 4 / 5);
    if (needs_system_fonts(line)) {
        const TextBitmap text_bitmap = rasterize_in_system_fonts(line, style_);
        return blit_coverage(still, start - ivec2(0, text_bitmap.baseline), text_bitmap.coverage.data(),
                             text_bitmap.size, static_cast<int>(text_bitmap.size.width), ink_);
    }
    for_each_glyph(face_, line, [&](const FT_GlyphSlotRec& glyph) {
        const FT_Bitmap& bitmap = glyph.bitmap;
        blit_coverage(still, start + ivec2(glyph.bitmap_left, -glyph.bitmap_top), bitmap.buffer,
                      {bitmap.width, bitmap.rows}, bitmap.pitch, ink_);
    });
}

}  // namespace gnomon
