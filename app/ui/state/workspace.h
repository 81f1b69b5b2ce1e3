#pragma once

#include <map>

#include "app/ui/state/file_status.h"
#include "app/ui/state/outline.h"
#include "app/ui/state/selection.h"
#include "app/ui/state/sun_tab.h"
#include "app/viewport/status.h"

namespace gnomon {

constexpr double slowest_flight = 0.01;
constexpr double fastest_flight = 100;

struct TuningTab {
    std::string kernel;  ///< the one that is edited; if empty, all of them
    bool grid_shown = false;
    bool map_shown = false;
    std::string map_label;
    std::vector<Size> extra_shapes;
    Size next_extra_shape{12, 8};
    std::string export_name = "gnomon-sweep";
};

/// What the handles of the selected object do.
enum class Handles : uint8_t { move, turn, scale };

/// Asks for a file where the desktop has no dialog.
struct PathPrompt {
    std::string typed;
    bool is_new = true;
};

/// What only the widgets remember: what is open, selected and typed. None of it is saved or undone.
struct Workspace {
    bool sidebar_shown = true;
    bool guide_shown = false;
    bool legend_shown = true;
    bool axes_shown = true;
    bool menu_is_open = false;
    bool menu_closes = false;  ///< in the next frame
    std::string tab = "Scene";
    Notices notices;
    std::string message;  ///< in the status bar, until the next press

    Selection selection;
    size_t selected_material = 0;   ///< among those of the one object that is selected
    bool properties_shown = false;  ///< of the selection, under the outline
    std::string object_filter;
    Outline outline;
    Handles handles = Handles::move;
    dvec3 scale_at_press{1};  ///< of the object whose handle is held
    uint64_t triangles = 0;   ///< of the scene, which takes a look at every instance
    bool has_timeline = false;
    bool is_playing = false;
    std::map<size_t, double> aim_distances;  ///< from each light to where its aim was dropped
    double fly_speed = 1;                    ///< times the speed that suits the scene's size
    bool returns_to_perspective = false;     ///< when the camera next turns
    std::optional<std::vector<dvec3>> tape;  ///< while clicks measure: the ends so far, of two
    size_t selected_camera = 0;              ///< among the named ones

    ProbeRequest probe;
    bool tints_blocker = true;
    std::optional<DeviceChoice> next_device;  ///< while the switch to it is under way
    Builder builder = Builder::automatic;
    TuningTab tuning;
    SunTab sun;

    std::string scene_path;  ///< where the scene is saved
    bool reloads = true;     ///< when one of the scene's files changes
    std::optional<PathPrompt> prompt;
    std::optional<PictureForm> picture_form;
};

}  // namespace gnomon
