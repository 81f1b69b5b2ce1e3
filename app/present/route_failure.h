#pragma once

#include <optional>
#include <string>

#include "engine/settings/route.h"

namespace gnomon {

/// A route that was tried and did not work.
struct RouteFailure {
    Route route;
    std::string reason;
    bool crashed = false;  ///< in an earlier run, so this run skipped it

    /// Most machines lack a route or two, so only a crash or the failure of the route that was asked for gets a
    /// warning.
    bool deserves_warning(std::optional<Route> asked_for) const { return crashed || route == asked_for; }
};

}  // namespace gnomon
