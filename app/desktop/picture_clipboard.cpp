#include "app/desktop/picture_clipboard.h"

#include "engine/formats/png.h"
#include "engine/platform/clipboard.h"
#include "engine/platform/process.h"
#include "engine/support/error.h"

namespace gnomon {

// GLFW's clipboard holds only text.
void copy_picture(Size size, std::span<const uint8_t> rgba) {
    const std::string png = encode_png(size, rgba);
    for (const std::vector<std::string>& command : platform::clipboard_image_commands()) {
        platform::PipedProcess copier(command, platform::null_device());
        if (copier.has_started() && copier.feed(png.data(), png.size()) && copier.finish()) return;
    }
    fail("The picture cannot be put on the clipboard. On Linux, install xclip, or wl-clipboard for Wayland.");
}

}  // namespace gnomon
