#pragma once

#include "engine/render/check/oclgrind_log.h"

namespace gnomon::checking {

/// Leaves out what only follows from another fault, and all but the first message about one race or one line. A garbage
/// index is not reported as out of bounds, nor what was read out of bounds as uninitialised.
std::vector<SimulatedFault> root_causes_among(const std::vector<SimulatedFault>& faults);

}  // namespace gnomon::checking
