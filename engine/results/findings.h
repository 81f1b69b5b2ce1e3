#pragma once

#include "engine/render/check/check.h"
#include "engine/results/json.h"

namespace gnomon {

Json json_of(const Finding& finding);
Json json_of(const CheckReport& report, const CheckRequest& request);

}  // namespace gnomon
