#pragma once

#include <vector>

#include "engine/compute/finding.h"

namespace gnomon::checking {

/// What one work-item did, as Oclgrind reports it.
struct SimulatedAccess {
    std::optional<glm::uvec2> item;  ///< the global id
    std::optional<SourceLine> where;
    uint32_t column = 0;
    bool writes = false;
};

/// One of Oclgrind's messages.
struct SimulatedFault {
    FaultKind kind = FaultKind::out_of_bounds;
    std::string kernel;
    SimulatedAccess access;
    SimulatedAccess other;  ///< the second of a race, or the barrier at which the other work-items wait
    glm::uvec2 group{0};    ///< within the launch

    std::string space;  ///< such as "local"; empty if the message has no address
    uint64_t buffer = 0;
    int64_t offset = 0;  ///< in bytes
    uint32_t bytes = 0;
    /// Known for an array of a fixed length.
    std::optional<int64_t> index;
    std::optional<int64_t> length;

    bool is_address = false;  ///< whether the uninitialised value was used as an address
    uint32_t arrived = 0;     ///< at a barrier that the rest of the group skips
    uint32_t group_items = 0;
};

/// The faults in a log, in order. Copying an uninitialised value to local memory is none: padding is copied too, and
/// Oclgrind reports the value again if it is used. Throws an `Error` if Oclgrind says that it cannot run a kernel.
std::vector<SimulatedFault> read_oclgrind_log(std::string_view log);

}  // namespace gnomon::checking
