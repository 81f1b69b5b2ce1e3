#include "app/present/presenter.h"

#include <array>

#include "app/present/routes.h"

namespace gnomon {
namespace {

std::unique_ptr<Presenter> open(Route route, GLFWwindow* /*window*/, const Device& device) {
    if (route != Route::copy) fail("this build lacks the route");
    return open_copy(device);
}

}  // namespace

std::string_view name_of(Route route) {
    constexpr std::array<std::string_view, 3> names{"sharing", "external", "copy"};
    return names.at(static_cast<size_t>(route));
}

OpenedRoute open_route(GLFWwindow* window, const Device& device, Route first) {
    OpenedRoute opened;
    std::string reasons;
    for (const Route route : {Route::sharing, Route::external, Route::copy}) {
        if (route < first) continue;
        try {
            std::unique_ptr<Presenter> presenter = open(route, window, device);
            verify(*presenter);
            opened.presenter = std::move(presenter);
            return opened;
        } catch (const Error& error) {
            opened.failures.push_back({route, error.what()});
            reasons += fmt::format("\n  {}: {}", name_of(route), error.what());
        }
    }
    fail("no picture gets from {} to the window. Try another --device.{}", device.name, reasons);
}

std::optional<Device> device_behind(GLFWwindow* /*window*/, std::span<const Device> /*devices*/) {
    return std::nullopt;
}

}  // namespace gnomon
