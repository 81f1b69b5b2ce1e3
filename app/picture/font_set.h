#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "engine/platform/fonts.h"

namespace gnomon {

/// The embedded font in one weight, and the system's fonts for the characters that it lacks. Those are opened only when
/// one is needed.
class FontSet {
public:
    explicit FontSet(bool bold);

    /// The face for each character, scaled so that a line of the embedded font has that height in pixels.
    std::vector<FT_Face> faces_for(std::u32string_view text, int line_height);

private:
    /// Null if no font has the character.
    FT_Face system_face_for(char32_t character);

    bool bold_;
    std::unique_ptr<FT_LibraryRec_, FT_Error (*)(FT_Library)> library_;  ///< owns the faces
    FT_Face own_ = nullptr;
    std::optional<std::vector<platform::FontFile>> files_;
    std::vector<FT_Face> opened_;  ///< the first of those files; null for one that is of no use
    std::unordered_map<char32_t, FT_Face> found_;
};

}  // namespace gnomon
