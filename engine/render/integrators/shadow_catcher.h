#pragma once

#include "engine/render/device/device_lighting.h"
#include "engine/render/device/render_device.h"
#include "engine/render/film/film.h"
#include "engine/render/integrators/frame_tile.h"

namespace gnomon {

inline bool catches_shadows(const FrameTile& tile, const Film& film) {
    return film.has.shadows && tile.frame.view == VIEW_SHADED;
}

/// The step that adds the tile's samples to the film's `shadows`, in either mode. When it is launched, `hits` must hold
/// the camera rays' hits.
Step catch_shadows(RenderDevice& device, const DeviceLighting& lighting, const FrameTile& tile, const Film& film,
                   const Buffer<shared::Hit>& hits);

}  // namespace gnomon
