#pragma once

#include <functional>
#include <variant>

#include "app/viewport/gesture.h"
#include "app/viewport/status.h"
#include "engine/document/edit.h"

namespace gnomon {

enum class Action : uint8_t {
    undo,
    redo,
    frame_scene,
    return_to_start,
    toggle_mode,
    toggle_split,
    toggle_playing,
    choose_file,
    cancel_loading,
    save,
    copy_command,
    export_csv,
    export_json,
    quit,
};

/// Changes how the scene is looked at or traced.
struct Adjust {
    std::function<void(Settings&)> change;
};
struct FrameBounds {
    Bounds bounds;
};
/// To a moment of a clip, or to the default pose.
struct Seek {
    std::optional<Playhead> playhead;
};
/// Stands the scene on another axis.
struct SetUpAxis {
    dvec3 zenith;
};
struct OpenFile {
    std::filesystem::path file;  ///< from the scene's folder, unless it is absolute
};
/// To the open question.
struct Answer {
    size_t index;
};

/// All that panels, keys and the mouse can ask for.
using Command = std::variant<Edit, Adjust, Action, FrameBounds, Seek, SetUpAxis, OpenFile, Answer, DeviceChoice,
                             TuningRequest, Gesture>;

}  // namespace gnomon
