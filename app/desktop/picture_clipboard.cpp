#include "app/desktop/picture_clipboard.h"

#include "engine/formats/png.h"
#include "engine/platform/clipboard.h"
#include "engine/support/error.h"

namespace gnomon {

// GLFW's clipboard holds only text.
void copy_picture(Size size, std::span<const uint8_t> rgba) {
    if (platform::copy_to_clipboard({size.width, size.height, rgba, encode_png(size, rgba)})) return;
    fail("The picture cannot be put on the clipboard. On Linux, install xclip, or wl-clipboard for Wayland.");
}

}  // namespace gnomon
