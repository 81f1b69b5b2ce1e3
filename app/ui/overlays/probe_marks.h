#pragma once

#include "app/picture/marks.h"
#include "app/viewport/probe_state.h"

namespace gnomon {

/// The probe's rays, the points where they end and their labels, for the camera and the picture that the probe's
/// sketch was made for.
Marks probe_marks(const ProbeResult& probe, const Settings& settings, Size picture, double scale);

/// Labels the pinned point with its object and the selected light's verdict, for a picture that is seen without the
/// Probe tab.
void add_verdict_label(Marks& marks, const ProbeResult& probe, const Settings& settings, Size picture);

}  // namespace gnomon
