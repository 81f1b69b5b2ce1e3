#pragma once

#include "app/viewer/render_job.h"

namespace gnomon {

/// Renders the picture again, at any size, and writes it. Asks before replacing a file, and throws if the picture
/// cannot be written to that path. The probe's rays and the tint of its blocker are those of `shown`.
void save_picture(ViewerState& state, RenderJob& job, const PictureForm& form, const ViewRequest& shown);

}  // namespace gnomon
