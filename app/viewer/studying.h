// The sun study in the window.
#pragma once

#include "app/viewer/render_job.h"

namespace gnomon {

/// Works out the totals, and writes the file if there is one. It asks first about a model that lies on its side, and
/// before it replaces a file.
void run_study(ViewerState& state, RenderJob& job, const std::filesystem::path& file);

/// A scene with no placed sun gets the station's. Throws an `Error` if the file will not do.
void open_weather(ViewerState& state, const std::filesystem::path& file);

/// Once anything that they were worked out from has changed.
void drop_stale_totals(ViewerState& state);

}  // namespace gnomon
