#pragma once

#include <map>

#include "app/ui/state/audit_tab.h"
#include "app/ui/state/file_status.h"
#include "app/ui/state/kernel_tab.h"
#include "app/ui/state/outline.h"
#include "app/ui/state/profile_tab.h"
#include "app/ui/state/selection.h"
#include "app/ui/state/sun_tab.h"
#include "app/viewport/status.h"
#include "app/viewport/view_history.h"

namespace gnomon {

constexpr double min_fly_speed = 0.01;
constexpr double max_fly_speed = 100;
constexpr double min_walk_speed = 0.25;
constexpr double max_walk_speed = 4;

/// How W, A, S and D move the camera. While a floor is being chosen they fly, and a click stands on it.
enum class Travel : uint8_t { flying, choosing_floor, walking };

struct TuningTab {
    std::string kernel;  ///< the kernel that is being edited; if empty, all kernels
    bool grid_shown = false;
    bool map_shown = false;
    std::string map_label;
    std::vector<Size> extra_shapes;
    float tolerance = 0;
    std::optional<size_t> pointed_trial;  ///< the last cell of the map on which the pointer has rested
    Size next_extra_shape{12, 8};
    std::string export_name = "gnomon-sweep";
};

/// What the handles of the selected object do.
enum class Handles : uint8_t { move, turn, scale };

/// Asks for a file's path on a desktop that has no file dialog.
struct PathPrompt {
    std::string typed;
    bool is_new = true;
};

/// The interface's own state: what is open, selected and typed. None of it is saved or undone.
struct Workspace {
    bool sidebar_shown = true;
    bool guide_shown = false;
    bool legend_shown = true;
    bool axes_shown = true;
    bool menu_is_open = false;
    bool menu_closes = false;  ///< asks the open menu to close in the next frame
    std::string tab = "Scene";
    Notices notices;
    std::string message;  ///< shown in the status bar until the next key or button press

    Selection selection;
    size_t selected_material = 0;   ///< an index into the materials of the single selected object
    bool properties_shown = false;  ///< the selection's properties, under the outline
    std::string object_filter;
    Outline outline;
    Handles handles = Handles::move;
    dvec3 scale_at_press{1};  ///< the object's scale when its handle was pressed
    dvec2 dragged_handle{0};  ///< where the handle that moves the selection was last dragged to
    uint64_t triangles = 0;   ///< the scene's count, cached because counting visits every instance
    bool has_timeline = false;
    bool is_playing = false;
    std::map<size_t, double> aim_distances;  ///< from each light to where its aim handle was dropped
    double fly_speed = 1;                    ///< times the speed that suits the scene's size
    bool returns_to_perspective = false;     ///< when the camera next orbits or looks around
    std::optional<std::vector<dvec3>> tape;  ///< set while clicks measure: up to two end points
    size_t selected_camera = 0;              ///< an index into the named cameras

    ViewHistory views;
    Travel travel = Travel::flying;
    double walk_speed = 1;      ///< times a walking pace
    bool invites_walks = true;  ///< whether each model is searched for an interior
    bool offers_walk = false;   ///< set for a model that is mostly inside, until the user walks or declines

    ProbeRequest probe;
    bool tints_blocker = true;
    std::optional<DeviceChoice> next_device;  ///< set while the switch to that device is under way
    Builder builder = Builder::automatic;
    TuningTab tuning;
    ProfileTab profile;
    SunTab sun;
    AuditTab audit;
    KernelTab kernel;

    std::string scene_path;  ///< where the scene is saved
    bool reloads = true;     ///< whether the scene is reloaded when one of its files changes
    std::optional<PathPrompt> prompt;
    std::optional<PictureForm> picture_form;
};

}  // namespace gnomon
