#pragma once

#include <string>
#include <string_view>

#include "engine/render/settings.h"

namespace gnomon {

struct RenderCommand {
    std::string line;
    /// The line leaves out edits to objects, as there are too many for it. Only a saved scene can hold them.
    bool needs_saved_scene = false;
};

/// The `gnomon render` line that gives this picture from any folder, quoted for a POSIX shell.
RenderCommand render_command(const Scene& scene, const Settings& settings, Size size);

/// One word to a POSIX shell, whatever it holds.
std::string shell_word(std::string_view text);

}  // namespace gnomon
