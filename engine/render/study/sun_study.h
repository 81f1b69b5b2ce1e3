#pragma once

#include <functional>

#include "engine/render/device/render_device.h"
#include "engine/study/readings.h"

namespace gnomon {

/// Is called several times a second with the fraction of the work that is done. It can stop the study by throwing.
using StudyProgress = std::function<void(double)>;

/// Runs the settings' study on the device's scene, at the geographic place of the settings' sun. Of a grid, the
/// result has only the sensors that count; see `keep_counted_faces`.
StudyResult run_study(RenderDevice& device, const Settings& settings, Sensors sensors,
                      const StudyProgress& progress = {});

/// The sensor grid of a study. It covers `objects`, or if that is empty all objects that the study does not leave out.
/// Hidden objects get no sensors.
Sensors study_grid(const Scene& scene, const Settings& settings, std::vector<uint32_t> objects, double spacing,
                   bool with_tiles, std::span<const std::string> names = {});

}  // namespace gnomon
