#pragma once

#include "engine/render/audit/suspect.h"

namespace gnomon {

/// Gives each suspect's finding its spot, and a view of the spot with nothing in between.
void find_viewpoints(const AuditContext& context, std::span<Suspect> suspects);

}  // namespace gnomon
