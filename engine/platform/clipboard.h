#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace gnomon::platform {

/// One picture, in both of the forms that clipboards take.
struct ClipboardPicture {
    uint32_t width;
    uint32_t height;
    std::span<const uint8_t> rgba;  ///< top row first
    std::string_view png;
};

bool copy_to_clipboard(const ClipboardPicture& picture);

}  // namespace gnomon::platform
