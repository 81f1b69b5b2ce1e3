#pragma once

#include <string>
#include <string_view>

#include "engine/compute/macros.h"
#include "engine/render/settings.h"

namespace gnomon {

struct RenderCommand {
    std::string line;
    /// Set if the line leaves out the edits to objects because there are too many. Only a saved scene can hold them.
    bool needs_saved_scene = false;
};

/// What `--kernels` and `--define` gave the window.
struct KernelOptions {
    std::filesystem::path folder;
    MacroChoices macros;
};

/// The `gnomon render` line that gives this picture from any folder, quoted for a POSIX shell.
RenderCommand render_command(const Scene& scene, const Settings& settings, Size size,
                             const KernelOptions& kernels = {});

/// The `gnomon sun` line that writes the report again when run from the scene's folder. The line names no folder,
/// because the report is given to other people.
std::string sun_command(const Scene& scene, const Settings& settings, const std::filesystem::path& report);

/// Quotes any text as one word for a POSIX shell.
std::string shell_word(std::string_view text);

}  // namespace gnomon
