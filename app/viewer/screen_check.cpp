#include "app/viewer/screen_check.h"

#include <GLFW/glfw3.h>

#include "app/desktop/desktop_window.h"
#include "app/present/gl_context.h"
#include "app/present/gl_offload.h"
#include "app/viewport/canvas.h"
#include "engine/compute/device_choice.h"

namespace gnomon {
namespace {

/// Makes a GL context current while this object lives, and then restores the previous one.
class CurrentContext {
public:
    explicit CurrentContext(GLFWwindow* window) { glfwMakeContextCurrent(window); }
    ~CurrentContext() { glfwMakeContextCurrent(earlier_); }
    CurrentContext(const CurrentContext&) = delete;
    CurrentContext& operator=(const CurrentContext&) = delete;

private:
    GLFWwindow* earlier_ = glfwGetCurrentContext();
};

}  // namespace

ScreenCheck check_screen(std::span<const Device> devices) {
    const DesktopWindow window =
        devices.empty() ? DesktopWindow("Gnomon") : open_window_for(choose_device(devices, ""), "Gnomon");
    ScreenCheck check{fmt::format("{}, OpenGL {}", gl_renderer(), gl_version())};
    const Canvas canvas;
    // The same two contexts as in the viewer, but one thread switches between them.
    const auto read_in_window = [&](const PictureSource& source, Size picture) {
        const CurrentContext in_window(window.handle());
        return canvas.read(source, picture);
    };
    const CurrentContext offscreen(window.offscreen());
    for (const Device& device : devices) {
        for (const Route route : all_routes) {
            RouteCheck& each = check.routes.emplace_back(RouteCheck{device.index, route});
            try {
                try_route({window.offscreen(), read_in_window}, device, route);
            } catch (const Error& error) {
                each.failure = error.what();
            }
        }
    }
    return check;
}

}  // namespace gnomon
