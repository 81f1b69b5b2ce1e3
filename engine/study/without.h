#pragma once

#include <span>

#include "engine/scene/scene.h"

namespace gnomon {

inline bool blocks_light(const Object& object) {
    return !object.hidden && object.casts_shadow;
}

/// Why a study without these objects would be the same as with them. Empty if any of them blocks light, or if there
/// are none.
std::string refusal_to_leave_out(const Scene& scene, std::span<const uint32_t> objects);

}  // namespace gnomon
