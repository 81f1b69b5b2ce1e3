#include "app/picture/lettering.h"

#include <pango/pangoft2.h>

#include <algorithm>
#include <memory>
#include <span>

#include "engine/support/embedded.h"

namespace gnomon {

/// The regular face, then the bold one.
std::span<const EmbeddedFile> font_files();

namespace {

template <class Object>
using GObjectPtr = std::unique_ptr<Object, void (*)(gpointer)>;

std::unique_ptr<gchar, void (*)(gpointer)> valid_utf8(std::string_view text) {
    return {g_utf8_make_valid(text.empty() ? "" : text.data(), std::ssize(text)), g_free};
}

GObjectPtr<PangoLayout> layout_of(std::string_view text, const TextStyle& style) {
    // A Pango font map is not thread-safe and is slow to create, so each thread keeps one.
    thread_local const GObjectPtr<PangoFontMap> fonts(pango_ft2_font_map_new(), g_object_unref);
    thread_local const GObjectPtr<PangoContext> context(pango_font_map_create_context(fonts.get()), g_object_unref);
    GObjectPtr<PangoLayout> layout(pango_layout_new(context.get()), g_object_unref);
    const std::unique_ptr<PangoFontDescription, void (*)(PangoFontDescription*)> font(
        pango_font_description_from_string(style.bold ? "Inter, sans-serif Semi-Bold" : "Inter, sans-serif"),
        pango_font_description_free);
    constexpr double ems_in_a_line = 1.21;
    pango_font_description_set_absolute_size(font.get(), PANGO_SCALE * style.height / ems_in_a_line);
    pango_layout_set_font_description(layout.get(), font.get());
    pango_layout_set_auto_dir(layout.get(), FALSE);
    pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
    if (style.wrap > 0) pango_layout_set_width(layout.get(), PANGO_SCALE * style.wrap);
    pango_layout_set_text(layout.get(), valid_utf8(text).get(), -1);
    return layout;
}

Size size_of(PangoLayout* layout) {
    constexpr int longest_side = 4096;
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    return {static_cast<uint32_t>(std::clamp(width, 1, longest_side)),
            static_cast<uint32_t>(std::clamp(height, 1, longest_side))};
}

}  // namespace

std::string_view embedded_font(bool bold) {
    return font_files()[bold ? 1 : 0].bytes;
}

bool needs_system_fonts(std::string_view text) {
    if (std::all_of(text.begin(), text.end(), [](char byte) { return static_cast<uint8_t>(byte) < 0x80; }))
        return false;
    const auto valid = valid_utf8(text);
    for (const gchar* next = valid.get(); *next != 0; next = g_utf8_next_char(next)) {
        const gunichar character = g_utf8_get_char(next);
        bool is_own = character < embedded_font_ranges.front();
        for (size_t range = 0; range < embedded_font_ranges.size(); range += 2)
            is_own =
                is_own || (character >= embedded_font_ranges[range] && character <= embedded_font_ranges[range + 1]);
        if (!is_own) return true;
    }
    return false;
}

Size measure_in_system_fonts(std::string_view text, const TextStyle& style) {
    return size_of(layout_of(text, style).get());
}

TextBitmap rasterize_in_system_fonts(std::string_view text, const TextStyle& style) {
    const GObjectPtr<PangoLayout> layout = layout_of(text, style);
    const Size size = size_of(layout.get());
    TextBitmap text_bitmap{size, PANGO_PIXELS(pango_layout_get_baseline(layout.get())),
                           std::vector<uint8_t>(size.area())};
    FT_Bitmap bitmap{size.height, size.width,        static_cast<int>(size.width), text_bitmap.coverage.data(),
                     256,         FT_PIXEL_MODE_GRAY};
    pango_ft2_render_layout(&bitmap, layout.get(), 0, 0);
    return text_bitmap;
}

}  // namespace gnomon
