// What is reported of a user's kernel.
#pragma once

#include "engine/options/options.h"
#include "engine/render/film/summary.h"
#include "engine/render/inspect/kernel_probe.h"
#include "engine/results/json.h"

namespace gnomon {

/// The kernel's name, its file and the value of each slider. Null if it has not been read.
Json json_of(const KernelSettings& kernel);
/// For each kind of faulty pixel, how many there are and which is the first.
Json json_of(const FilmSummary& summary);

/// Probes the options' pixel and sample, as a render would draw them.
KernelTrace examine_work_item(Renderer& renderer, const Options& options, const Settings& settings);
/// How often the work-item made each of the kernel's `calls`, as far as its log tells.
std::vector<uint32_t> call_counts(const KernelTrace& trace);
/// A number that is not finite is the text "NaN", "Infinity" or "-Infinity".
Json json_of(const KernelTrace& trace, const Options& options, const Settings& settings);

}  // namespace gnomon
