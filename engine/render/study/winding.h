#pragma once

#include <functional>

#include "engine/render/device/render_device.h"
#include "engine/study/readings.h"

namespace gnomon {

inline Sensor flipped(Sensor sensor) {
    sensor.normal = -sensor.normal;
    return sensor;
}

using SkyMeter = std::function<std::vector<Reading>(std::span<const Sensor>)>;

/// The indices of the grid's sensors that lie on faces with flipped winding. Such a face sees far more sky from its
/// back than from its front. So does a wall or ceiling of a room, so a flipped face must also look at back faces, or
/// down at nothing, or into a closed shell that is entirely dark.
std::vector<size_t> sensors_on_flipped_faces(RenderDevice& device, const Settings& settings, const Sensors& grid,
                                             std::span<const Reading> readings, const SkyMeter& measure);

}  // namespace gnomon
