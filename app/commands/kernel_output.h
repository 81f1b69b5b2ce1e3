// What the commands print about a user's kernel.
#pragma once

#include "engine/results/kernel_results.h"

namespace gnomon {

/// Drops the scene file's launches that the device refuses, with a warning.
void fit_launches(Renderer& renderer, const Options& options, Settings& settings);
/// Compiles the frame's kernels, and prints the compiler's warnings.
void print_compiler_warnings(Renderer& renderer, const Options& options, const Settings& settings);
/// Says once that `printf` is silent, if the user's kernel calls it.
void note_silent_printf(const Settings& settings);

/// Null unless a user wrote or edited the kernels, since only then are faulty pixels counted.
Json faulty_pixels_as_json(const FilmSummary& summary, const Options& options, const Settings& settings);

void print_work_item(const KernelTrace& trace);

}  // namespace gnomon
