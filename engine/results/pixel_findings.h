#pragma once

#include "engine/options/options.h"
#include "engine/render/inspect/probe.h"
#include "engine/render/study/sun_path.h"
#include "engine/results/json.h"

namespace gnomon {

/// Everything that `gnomon probe` reports.
struct PixelFindings {
    Probe probe;
    std::vector<PathSegment> path;    ///< in path mode
    std::optional<SunPath> sun_path;  ///< with a placed sun
};

void require_pixel_within(const Options& options);
PixelFindings examine_pixel(Renderer& renderer, const Options& options, const Settings& settings, LightsListed listed);
Json json_of(const PixelFindings& found, const Options& options, const Settings& settings);

}  // namespace gnomon
