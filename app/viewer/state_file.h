#pragma once

#include <filesystem>
#include <string>

#include "app/viewer/state.h"

namespace gnomon {

/// If GNOMON_UI_STATE names a file, keeps the window's state and its widgets' places there as JSON, for scripts that
/// drive the window.
class StateFile {
public:
    /// The facts about the event loop that `ViewerState` does not hold.
    struct Moment {
        bool idle = false;
        dvec2 pointer{0};
        std::string_view waits_for;
    };

    /// Throws if the file cannot be written.
    StateFile();

    /// Call this after the panels have been laid out. If the file can no longer be written, a notice says so, once.
    void update(ViewerState& state, const Moment& moment);

private:
    std::filesystem::path file_;
    std::string written_;
};

}  // namespace gnomon
