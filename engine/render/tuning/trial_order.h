#pragma once

#include "engine/compute/finding.h"
#include "engine/render/tuning/trial.h"

// What a sweep can tell about a trial without launching it.
namespace gnomon {

/// How far a choice lies from one that is known to be good. The fastest choice is seldom far from the default.
double distance_between(const KernelChoice& choice, const KernelChoice& good);

/// Whether a trial is bound to repeat the fault of another of the same kernel, in a picture of that size.
bool must_fail_too(const Trial& trial, const Trial& failed, const Finding& fault, Size picture);

}  // namespace gnomon
