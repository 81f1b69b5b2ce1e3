#pragma once

#include "app/viewport/probe_state.h"

namespace gnomon {

/// The light that explains the probed point: the one whose shadow takes the most light from it, or else, if no shadow
/// there is dark enough to see, the one that gives it the most. Empty if no light could reach it.
std::optional<size_t> light_that_matters(const Probe& probe);

}  // namespace gnomon
