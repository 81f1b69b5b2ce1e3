#pragma once

#include "engine/render/inspect/probe.h"

// The probe's findings, in a sentence for people.
namespace gnomon {

std::string explain(const Probe& probe, const ProbedLight& probed, const Light& light, bool has_bias, Unit unit);
std::string explain(const ProbedSky& sky, const Settings& settings);

}  // namespace gnomon
