#pragma once

#include "engine/render/inspect/probe.h"

// These put the probe's findings into one sentence for the user.
namespace gnomon {

std::string explain(const Probe& probe, const ProbedLight& probed, const Light& light, bool has_bias, Unit unit);
std::string explain(const Probe& probe, const DoubledFace& doubled, Unit unit);
std::string explain(const ProbedSky& sky, const Settings& settings);

}  // namespace gnomon
