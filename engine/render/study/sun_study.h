#pragma once

#include <functional>

#include "engine/render/device/render_device.h"
#include "engine/study/readings.h"

namespace gnomon {

/// Is told the share of the work that is done, several times a second. It stops the study by throwing.
using StudyProgress = std::function<void(double)>;

/// Of the settings' study, at the place of their sun, in the device's scene. A grid's sensors on faces that are wound
/// the wrong way are turned round.
StudyResult run_study(RenderDevice& device, const Settings& settings, Sensors sensors,
                      const StudyProgress& progress = {});

/// The grid of a study: over those objects, or with none over all that it does not leave out. Hidden ones get none.
Sensors study_grid(const Scene& scene, const Settings& settings, std::vector<uint32_t> objects, double spacing,
                   bool with_tiles, std::span<const std::string> names = {});

}  // namespace gnomon
