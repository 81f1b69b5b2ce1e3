// What the Kernel tab, the Probe tab and the cards all draw about a user's kernel.
#pragma once

#include "app/ui/state/ui.h"

namespace gnomon {

/// A message with its line of source, and a button that probes its pixel.
void draw_kernel_message(const KernelMessage& message, float width, const Ui& ui);
/// Up to `max_shown` messages of the error, under a heading, and which version draws the picture meanwhile.
void draw_kernel_error(size_t max_shown, float width, const Ui& ui);

/// One line for a call in the kernel's source. A watch has a button that shows it over the picture.
void draw_call_heading(const UserKernel& kernel, uint32_t call, const Ui& ui);
/// Such as "line 12", or "noise.h:12" for a line of a header.
std::string line_text(const SourceLine& where, const UserKernel& kernel);

}  // namespace gnomon
