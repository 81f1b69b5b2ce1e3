#pragma once

#include <memory>

#include "app/viewport/probe_state.h"
#include "engine/bvh/tree_keeper.h"
#include "engine/scene/changes.h"

namespace gnomon {

/// What the window wants to see. The render thread works on a copy.
struct ViewRequest {
    std::shared_ptr<const Scene> scene;           ///< as it was opened
    std::shared_ptr<const SceneChanges> changes;  ///< all since then, if any; a new one after every edit
    uint64_t opened = 0;                          ///< counts up whenever the objects are numbered anew
    Settings settings;
    Size picture;
    Builder builder = Builder::automatic;
    ProbeRequest probe;
    /// A scene that becomes the window's if it fits the device. The picture waits meanwhile.
    std::shared_ptr<const Scene> candidate;

    bool operator==(const ViewRequest&) const = default;
};

}  // namespace gnomon
