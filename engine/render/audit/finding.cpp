#include "engine/render/audit/finding.h"

#include "engine/support/text.h"

namespace gnomon {

std::string AuditFinding::share_text() const {
    return (light_share < 1e-4 ? "under 0.01" : decimal_text(100 * light_share, 2)) + "% of the light";
}

}  // namespace gnomon
