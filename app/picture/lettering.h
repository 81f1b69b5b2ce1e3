// Text rendering in any script. Gnomon embeds a font for a few scripts, and takes the others from the system's fonts.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/support/size.h"

namespace gnomon {

/// The bytes of the embedded font.
std::string_view embedded_font(bool bold);

/// The first and last code point of each range that the window keeps in its font atlas.
inline constexpr auto embedded_font_ranges = std::to_array<char16_t>({
    0x0020,
    0x024F,  // Latin
    0x0370,
    0x052F,  // Greek and Cyrillic
    0x1E00,
    0x1EFF,  // more Latin
    0x2010,
    0x2026,  // dashes, quotes and the ellipsis
    0x2122,
    0x2122,  // the trade mark in devices' names
    0x2212,
    0x2212,  // minus
    0xFFFD,
    0xFFFD,
});

bool is_in_font_atlas(char32_t character);

/// Whether the text has a character outside those ranges.
bool needs_system_fonts(std::string_view text);

struct TextStyle {
    bool bold = false;
    int height = 16;  ///< of a line, in pixels
    int wrap = 0;     ///< if above 0, the width at which lines break
};

struct TextBitmap {
    Size size;
    int margin = 0;                 ///< around the measured size, for glyphs that reach out of their line
    std::vector<uint8_t> coverage;  ///< top row first
};

// These functions shape the text, and lay out each script in its own direction. Any thread may call them.
Size measure_text(std::string_view text, const TextStyle& style);
TextBitmap rasterize_text(std::string_view text, const TextStyle& style);

}  // namespace gnomon
