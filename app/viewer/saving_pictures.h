#pragma once

#include "app/viewer/render_job.h"

namespace gnomon {

/// Renders the picture anew, at any size, and writes it. It asks before it replaces a file, and throws if the picture
/// cannot go there.
void save_picture(ViewerState& state, RenderJob& job, const PictureForm& form);

}  // namespace gnomon
