#pragma once

#include <string>
#include <string_view>

#include "app/ui/state/sun_tab.h"
#include "engine/render/settings.h"

namespace gnomon {

struct RenderCommand {
    std::string line;
    /// The line leaves out edits to objects, as there are too many for it. Only a saved scene can hold them.
    bool needs_saved_scene = false;
};

/// The `gnomon render` line that gives this picture from any folder, quoted for a POSIX shell.
RenderCommand render_command(const Scene& scene, const Settings& settings, Size size);

/// The `gnomon sun` line that writes that report again, from the scene's folder. It names no other, as it is handed on.
std::string sun_command(const Scene& scene, const Settings& settings, const GridChoice& grid,
                        const std::filesystem::path& report);

/// One word to a POSIX shell, whatever it holds.
std::string shell_word(std::string_view text);

}  // namespace gnomon
