#pragma once

#include "engine/render/audit/finding.h"
#include "engine/results/json.h"
#include "engine/scene/scene.h"

namespace gnomon {

Json json_of(const AuditReport& report, const Scene& scene, std::string_view device);

}  // namespace gnomon
