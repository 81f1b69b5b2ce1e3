#pragma once

#include <memory>

#include "app/viewport/probe_state.h"
#include "app/viewport/profile_state.h"
#include "engine/bvh/builder.h"
#include "engine/scene/changes.h"

namespace gnomon {

/// What the window wants to see. The render thread works on a copy.
struct ViewRequest {
    std::shared_ptr<const Scene> scene;           ///< as it was opened
    std::shared_ptr<const SceneChanges> changes;  ///< all changes since then, if any; a new object after every edit
    uint64_t opened = 0;                          ///< counts up whenever the objects are numbered anew
    Settings settings;
    Size picture;
    Builder builder = Builder::automatic;
    ProbeRequest probe;
    /// A newly loaded scene, which replaces `scene` if it fits on the device. No picture is drawn meanwhile.
    std::shared_ptr<const Scene> candidate;
    uint64_t checks = 0;  ///< counts up whenever the user asks for the kernels to be checked again
    ProfileRequest profile;
    float tolerance = 0;                  ///< of sweeps and races; see `PictureDifference`
    std::optional<size_t> pointed_trial;  ///< the cell of the heat map whose reasons are to be measured

    bool operator==(const ViewRequest&) const = default;
};

}  // namespace gnomon
