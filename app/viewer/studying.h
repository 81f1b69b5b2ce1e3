// The sun study in the window.
#pragma once

#include "app/viewer/render_job.h"

namespace gnomon {

/// Computes the study's totals, and writes the file if one is named. Asks first if the model lies on its side, and
/// before replacing a file.
void run_study(ViewerState& state, RenderJob& job, const std::filesystem::path& file);

/// Asks which way is up if a map or a sun path is shown of a model that lies on its side, and puts them away if the
/// question is cancelled. Returns whether it did either.
bool ask_for_up_if_needed(ViewerState& state);

/// Loads a weather file. A scene with no placed sun gets the weather station's place. Throws an `Error` if the file is
/// unusable.
void open_weather(ViewerState& state, const std::filesystem::path& file);

/// Discards the totals if any of their inputs has changed.
void drop_stale_totals(ViewerState& state);

}  // namespace gnomon
