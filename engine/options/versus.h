// A study that compares two designs, each in its own file.
#pragma once

#include "engine/options/options.h"
#include "engine/render/session/render_session.h"
#include "engine/render/study/sun_study.h"

namespace gnomon {

/// Reads the scene that --versus names, if it is given. Throws if its unit or its up differs from that of `scene`.
std::optional<Scene> read_versus(const Options& options, const Scene& scene, const Settings& settings);

/// Like `run_study`. If there is a scene `before`, the result compares with the same sensors and suns in that.
StudyResult run_study_versus(const std::optional<Scene>& before, const Options& options, RenderSession& session,
                             Settings settings, Sensors sensors, const StudyProgress& progress);

}  // namespace gnomon
