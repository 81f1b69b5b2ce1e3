#pragma once

#include "engine/render/integrators/renderer.h"
#include "engine/study/readings.h"

namespace gnomon {

/// A self-contained HTML page. The renderer must hold the study's scene, and a grid must have its tiles. `command` is
/// the command line that repeats the study.
std::string report_page(Renderer& renderer, const StudyResult& result, const Totals& totals, Unit unit,
                        std::string_view command);

}  // namespace gnomon
