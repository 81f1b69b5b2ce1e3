#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/present/presenter.h"

namespace gnomon {

struct RouteCheck {
    size_t device;
    Route route;
    std::string failure;  ///< empty if the route's test pattern arrived intact
};

struct ScreenCheck {
    std::string gl;  ///< the renderer and the version
    std::vector<RouteCheck> routes;
};

/// Tries every route from every device, in a window that is never shown. Throws if there can be no window.
ScreenCheck check_screen(std::span<const Device> devices);

}  // namespace gnomon
