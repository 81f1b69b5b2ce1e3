#pragma once

#include <functional>

#include "engine/render/device/render_device.h"
#include "engine/study/readings.h"

namespace gnomon {

inline Sensor turned(Sensor sensor) {
    sensor.normal = -sensor.normal;
    return sensor;
}

using SkyMeter = std::function<std::vector<Reading>(std::span<const Sensor>)>;

/// The sensors of a grid that lie on faces which are wound the wrong way. Such a face sees far more sky from behind,
/// and is no wall or ceiling of a room: it looks at the backs of other faces, or down at nothing, or into a shell that
/// is all dark.
std::vector<size_t> wound_the_wrong_way(RenderDevice& device, const Settings& settings, const Sensors& grid,
                                        std::span<const Reading> readings, const SkyMeter& measure);

}  // namespace gnomon
