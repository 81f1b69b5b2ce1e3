#pragma once

#include "engine/render/integrators/renderer.h"
#include "engine/study/readings.h"

namespace gnomon {

/// One page that needs no other file. The renderer has the study's scene, and a grid has its tiles. `command` repeats
/// it.
std::string report_page(Renderer& renderer, const StudyResult& result, const Totals& totals, Unit unit,
                        std::string_view command);

}  // namespace gnomon
