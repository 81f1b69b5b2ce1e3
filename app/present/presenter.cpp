#include "app/present/presenter.h"

#include <GLFW/glfw3.h>

#include <array>

#include "app/present/crash_guard.h"
#include "app/present/routes.h"

namespace gnomon {
namespace {

std::unique_ptr<Presenter> verified(std::unique_ptr<Presenter> presenter, const RouteEnds& ends) {
    verify(*presenter, ends.read_in_window);
    return presenter;
}

}  // namespace

std::unique_ptr<Presenter> try_route(const RouteEnds& ends, const Device& device, Route route, bool retries_crashed) {
    if (glfwGetCurrentContext() != ends.render_context) glfwMakeContextCurrent(ends.render_context);
    if (route == Route::copy) return verified(open_copy(device), ends);
    const bool shares = route == Route::sharing;
    (shares ? require_sharing : require_external)(device);
    const CrashGuard guard(device, route, retries_crashed);
    return verified(shares ? open_sharing(device) : open_external(device), ends);
}

OpenedRoute open_route(const RouteEnds& ends, const Device& device, std::optional<Route> first) {
    OpenedRoute opened;
    std::string reasons;
    for (const Route route : all_routes) {
        if (route < first) continue;
        try {
            opened.presenter = try_route(ends, device, route, route == first);
            return opened;
        } catch (const RouteCrashed& error) {
            opened.failures.push_back({route, error.what(), true});
        } catch (const Error& error) {
            opened.failures.push_back({route, error.what()});
        }
        reasons += fmt::format("\n  {}: {}", name_of(route), opened.failures.back().reason);
    }
    fail("no picture gets from {} to the window. Try another --device.{}", device.name, reasons);
}

}  // namespace gnomon
