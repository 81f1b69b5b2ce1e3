#pragma once

#include <string>
#include <vector>

namespace gnomon::platform {

struct FontFile {
    std::string path;
    int face = 0;  ///< FreeType's index, within a collection
};

/// The system's fonts, in the order in which to look in them for a character.
std::vector<FontFile> system_fonts(bool bold);

}  // namespace gnomon::platform
