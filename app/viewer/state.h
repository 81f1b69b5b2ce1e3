#pragma once

#include "app/ui/state/file_status.h"
#include "app/ui/state/workspace.h"
#include "app/viewport/frame_history.h"
#include "app/viewport/status.h"
#include "engine/document/editor.h"
#include "engine/formats/load.h"
#include "engine/support/stopwatch.h"

namespace gnomon {

/// The shown camera's way to the document's camera.
struct Glide {
    Camera from;
    Stopwatch since_start;
    double progress = 0;  ///< from 0 to 1, as of this iteration of the window's loop
};

/// The state that the interface thread owns. Only this folder sees it; panels get a `Ui`.
struct ViewerState {
    Editor editor;
    Workspace workspace;
    FileStatus files;
    std::vector<Device> devices;
    ViewStatus status;  ///< the render thread's last report
    FrameHistory history;
    Size picture;
    bool is_visible = true;  ///< while the window is not visible, nothing is traced
    Camera start_camera;
    std::optional<Glide> glide;
    uint64_t jumps = 0;    ///< counts the moves to a view
    Bounds opened_bounds;  ///< of the scene before any edit in the window
    Stopwatch clock;
    Instancing instancing = Instancing::automatic;  ///< for the files that the window opens
    MacroChoices macros;                            ///< of --define
    bool quit = false;

    double aspect() const { return picture.area() > 0 ? static_cast<double>(picture.width) / picture.height : 1; }
    /// Ignores a degenerate camera, with which no picture can be taken.
    void set_camera(const Camera& camera);
    /// Of the ground plane, or else of the floor that a lone model stands on, if there is either.
    std::optional<double> ground_height() const;
    /// The camera of the picture, which is the document's unless it glides.
    Camera shown_camera() const;
};

}  // namespace gnomon
