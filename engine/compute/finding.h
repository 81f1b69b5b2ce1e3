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

/// What ended a run of a kernel. It says more than the kind, which has to be one of the few that `check` reports.
enum class FaultCause : uint8_t {
    unknown,
    stray_access,
    stack_overflow,
    division_by_zero,
    trap,
    damaged_memory,
    time_limit,
    driver_watchdog,
    uncounted_groups,
    compiler_crash,
    compiler_time_limit
};

enum class AccessKind : uint8_t { unknown, read, write };

/// An access outside a buffer.
struct StrayAccess {
    std::string buffer;  ///< its purpose, which is "image" for a user's picture
    uint64_t buffer_bytes = 0;
    uint64_t element_bytes = 1;
    int64_t offset = 0;  ///< in bytes, from the buffer's start
    AccessKind kind = AccessKind::unknown;

    /// The index that the kernel used.
    int64_t element() const {
        const auto size = static_cast<int64_t>(element_bytes);
        return (offset < 0 ? offset - size + 1 : offset) / size;
    }
    bool operator==(const StrayAccess&) const = default;
};

/// A fault in a kernel that a user wrote or edited.
struct Finding {
    FaultKind kind = FaultKind::out_of_bounds;
    std::string kernel;
    /// Whole sentences: what happened, and the usual cure.
    std::string explanation;
    std::optional<SourceLine> where;
    std::optional<glm::uvec2> pixel;
    FaultCause cause = FaultCause::unknown;
    std::optional<StrayAccess> access;

    bool operator==(const Finding&) const = default;
};

/// Such a kernel has crashed, written outside a buffer, or run out of time. Its context is unusable, but the device is
/// not to blame.
class KernelFault : public DeviceError {
public:
    explicit KernelFault(Finding finding)
        : DeviceError(finding.explanation + " \"gnomon check\" helps to find the line.", 0),
          finding_(std::move(finding)) {}
    const Finding& finding() const { return finding_; }

private:
    Finding finding_;
};

}  // namespace gnomon
