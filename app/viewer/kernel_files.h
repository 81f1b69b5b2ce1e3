// Opening, making and closing the file of a user's kernel.
#pragma once

#include "app/ui/state/example_kernels.h"
#include "app/viewer/state.h"

namespace gnomon {

/// Where new kernels and the copies of examples go. It may not exist yet.
std::filesystem::path own_kernels_folder();

/// Lets the kernel draw the picture. Another kernel's slider values are dropped. Throws if there is no such file.
void open_kernel(ViewerState& state, const std::filesystem::path& file);
/// Writes the starter under a name that is free, and opens it.
void open_new_kernel(ViewerState& state);
/// Opens the user's copy of the example, which is written first if there is none.
void open_example(ViewerState& state, const ExampleKernel& example);
void close_kernel(ViewerState& state);

/// Keeps the view in step when undo or a reload has replaced the kernel's file, which was `before`.
void follow_kernel_file(ViewerState& state, const std::filesystem::path& before);

}  // namespace gnomon
