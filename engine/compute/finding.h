#pragma once

#include <array>
#include <optional>

#include "engine/compute/errors.h"
#include "engine/scene/math.h"
#include "engine/user_kernel/source_line.h"

namespace gnomon {

enum class FaultKind : uint8_t { out_of_bounds, race, barrier, uninitialized, endless, unwritten, not_finite };
inline constexpr std::array<std::string_view, 7> fault_kind_names{
    "out-of-bounds", "race", "barrier", "uninitialized", "endless", "unwritten", "not-finite"};

/// A fault in a kernel that a user wrote or edited.
struct Finding {
    FaultKind kind = FaultKind::out_of_bounds;
    std::string kernel;
    /// Whole sentences: what happened, and the usual cure.
    std::string explanation;
    std::optional<SourceLine> where;
    std::optional<glm::uvec2> pixel;

    bool operator==(const Finding&) const = default;
};

/// Such a kernel has crashed, written outside a buffer, or run out of time. Its context is unusable, but the device is
/// not to blame.
class KernelFault : public DeviceError {
public:
    explicit KernelFault(Finding finding) : DeviceError(finding.explanation, 0), finding_(std::move(finding)) {}
    const Finding& finding() const { return finding_; }

private:
    Finding finding_;
};

}  // namespace gnomon
