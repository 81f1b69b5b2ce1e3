#pragma once

#include <filesystem>
#include <string>

#include "app/window/state.h"

namespace gnomon {

/// If GNOMON_UI_STATE names a file, keeps the window's state and its widgets' places there as JSON, for scripts that
/// drive the window.
class StateFile {
public:
    /// Throws if the file cannot be written.
    StateFile();

    /// Call it after a frame of the panels. If the file cannot be written any more, a notice says so, once.
    void update(WindowState& state, bool idle);

private:
    std::filesystem::path file_;
    std::string written_;
};

}  // namespace gnomon
