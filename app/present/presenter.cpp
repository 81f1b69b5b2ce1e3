#include "app/present/presenter.h"

#include <GLFW/glfw3.h>

#include <array>

#include "app/present/gl_context.h"
#include "app/present/routes.h"

namespace gnomon {
namespace {

std::unique_ptr<Presenter> open(Route route, const Device& device) {
    if (route == Route::sharing) return open_sharing(device);
    if (route == Route::copy) return open_copy(device);
#ifdef __linux__
    return open_external(device);
#else
    fail("this route is for Linux only");
#endif
}

void make_current(GLFWwindow* window) {
    if (glfwGetCurrentContext() != window) glfwMakeContextCurrent(window);
}

}  // namespace

std::string_view name_of(Route route) {
    constexpr std::array<std::string_view, 3> names{"sharing", "external", "copy"};
    return names.at(static_cast<size_t>(route));
}

OpenedRoute open_route(GLFWwindow* window, const Device& device, Route first) {
    make_current(window);
    OpenedRoute opened;
    std::string reasons;
    for (const Route route : {Route::sharing, Route::external, Route::copy}) {
        if (route < first) continue;
        try {
            std::unique_ptr<Presenter> presenter = open(route, device);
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

std::optional<Device> device_behind(GLFWwindow* window, std::span<const Device> devices) {
    make_current(window);
    for (const Device& device : devices) {
        if (shares_as_current_device(device) || has_gl_uuid(device)) return device;
    }
    return std::nullopt;
}

}  // namespace gnomon
