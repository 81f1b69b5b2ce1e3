#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <string>
#include <thread>
#include <vector>

#include "engine/support/futures.h"

namespace gnomon {

/// The words of an editor's command, as $VISUAL or $EDITOR holds it. Quotes keep a word together, and nothing is
/// expanded. Empty for an editor that needs a terminal.
std::vector<std::string> graphical_editor_in(std::string_view setting);

/// The user's editors, followed by the desktop's openers.
std::vector<std::vector<std::string>> editor_commands();

/// Opens a file with the first of the commands that starts. It does not block the window, and the editor stays
/// open when this object is gone.
class EditorLaunch {
public:
    /// `wake` is called from another thread when the outcome is known.
    EditorLaunch(const std::filesystem::path& file, std::vector<std::vector<std::string>> openers,
                 std::function<void()> wake);

    const std::filesystem::path& file() const { return file_; }
    bool is_over() const { return is_ready(has_opened_); }
    /// Call it once, when the launch is over.
    bool has_opened() { return has_opened_.get(); }

private:
    std::filesystem::path file_;
    std::future<bool> has_opened_;
    std::jthread thread_;
};

}  // namespace gnomon
