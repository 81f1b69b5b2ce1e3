#pragma once

#include <functional>
#include <variant>

#include "app/ui/state/example_kernels.h"
#include "app/ui/state/file_status.h"
#include "app/viewport/gesture.h"
#include "app/viewport/status.h"
#include "engine/document/edit.h"
#include "engine/scene/framing.h"

namespace gnomon {

enum class Action : uint8_t {
    undo,
    redo,
    frame_scene,
    frame_selection,
    toggle_projection,
    return_to_start,
    view_back,
    view_forward,
    stop_glide,
    toggle_walking,
    walk_inside,
    toggle_mode,
    toggle_split,
    toggle_playing,
    audit,
    stop_audit,
    choose_file,
    choose_kernel,
    new_kernel,
    edit_kernel,
    close_kernel,
    cancel_loading,
    save,
    save_everything,
    cancel_saving,
    copy_picture,
    copy_command,
    export_csv,
    export_json,
    quit,
};

/// A change to the settings. The document records an edit of the saved fields that it changes.
struct ChangeSettings {
    std::function<void(Settings&)> change;
};
struct FrameBounds {
    Bounds bounds;
};
/// Moves the playhead to a time in a clip, or to the default pose.
struct Seek {
    std::optional<Playhead> playhead;
};
struct LookFrom {
    Side side;
    bool frames_selection = false;
};
/// Glides to that camera, and notes it in the history of views.
struct GlideTo {
    Camera camera;
};
/// Opens a page of the manual with the desktop's opener.
struct OpenManual {
    std::filesystem::path page;  ///< such as "docs/navigating.md"
};
/// Makes another axis the scene's up axis.
struct SetUpAxis {
    dvec3 zenith;
};
struct OpenFile {
    std::filesystem::path file;  ///< relative to the scene's folder, unless it is absolute
};
/// Files that were dropped together, such as a model with its textures and a kernel.
struct OpenDropped {
    std::vector<std::filesystem::path> files;
};
struct OpenExample {
    const ExampleKernel* example;
};
struct RunStudy {
    std::filesystem::path file;  ///< resolved as in `OpenFile`; if empty, only the totals are shown
};
/// The user's answer to the open question.
struct Answer {
    size_t index;
};

/// Everything that panels, keys and the mouse can ask for.
using Command =
    std::variant<Edit, ChangeSettings, Action, FrameBounds, Seek, LookFrom, GlideTo, OpenManual, SetUpAxis, PictureForm,
                 OpenFile, OpenDropped, OpenExample, RunStudy, Answer, DeviceChoice, TuningRequest, Gesture>;

}  // namespace gnomon
