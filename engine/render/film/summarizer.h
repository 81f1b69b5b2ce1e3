#pragma once

#include "engine/render/device/render_device.h"
#include "engine/render/film/film.h"
#include "engine/render/film/summary.h"
#include "kernels/film/summary_types.h"

namespace gnomon {

/// Counts a film's faulty pixels on the device, and finds the range of a watch.
class Summarizer {
public:
    /// The device must outlive it.
    explicit Summarizer(RenderDevice& device) : device_(device) {}

    /// Whether the view's pixels may be faulty, which those of the built-in kernels never are.
    bool may_be_faulty(View view) const;
    /// A step for each region that may be faulty.
    Steps steps(const Settings& settings, const Film& film);
    /// Call inside `Launcher::run`. It waits for the device, unless there is no step.
    FilmSummary summarize(const Settings& settings, const Film& film);

private:
    RenderDevice& device_;
    Buffer<shared::SummaryRecord> record_;
};

}  // namespace gnomon
