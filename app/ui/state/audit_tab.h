#pragma once

#include <memory>

#include "engine/render/audit/finding.h"

namespace gnomon {

/// The audit of the open scene. It goes by the numbers of the objects.
struct AuditTab {
    bool was_started = false;
    std::optional<double> progress;  ///< while it runs
    std::shared_ptr<const AuditReport> report;
    bool is_stale = false;  ///< the objects or the lights have changed since the report
    size_t selected = SIZE_MAX;
};

}  // namespace gnomon
