#pragma once

#include "engine/render/integrators/renderer.h"
#include "engine/study/readings.h"

namespace gnomon {

/// A self-contained HTML page. The renderer must hold the study's scene, and a grid must have its tiles. `command` is
/// the command line that repeats the study. `versus` is the other design, if the study compares two.
std::string report_page(Renderer& renderer, const StudyResult& result, const Totals& totals, Unit unit,
                        std::string_view command, const std::optional<Scene>& versus = {});

}  // namespace gnomon
