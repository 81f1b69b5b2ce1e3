#pragma once

#include "app/ui/state/file_status.h"
#include "app/ui/state/workspace.h"
#include "app/viewport/frame_history.h"
#include "app/viewport/status.h"
#include "engine/document/editor.h"
#include "engine/formats/load.h"

namespace gnomon {

/// What the interface thread owns. Only this folder sees it; panels get a `Ui`.
struct ViewerState {
    Editor editor;
    Workspace workspace;
    FileStatus files;
    std::vector<Device> devices;
    ViewStatus status;  ///< as last reported
    FrameHistory history;
    Size picture;
    bool is_visible = true;  ///< or else nothing is traced
    Camera start_camera;
    Instancing instancing = Instancing::automatic;  ///< for the files that it opens
    bool quit = false;

    double aspect() const { return picture.area() > 0 ? static_cast<double>(picture.width) / picture.height : 1; }
    /// Unless no picture can be taken with it.
    void set_camera(const Camera& camera);
};

}  // namespace gnomon
