#include "app/window/screen_check.h"

#include <glad/gl.h>

#include "app/present/gl_context.h"
#include "app/window/desktop_window.h"

namespace gnomon {

ScreenCheck check_screen(std::span<const Device> devices) {
    const DesktopWindow window("Gnomon");
    ScreenCheck check{
        fmt::format("{}, OpenGL {}", gl_renderer(), reinterpret_cast<const char*>(glGetString(GL_VERSION)))};
    for (const Device& device : devices) {
        for (const Route route : {Route::sharing, Route::external, Route::copy}) {
            RouteCheck& each = check.routes.emplace_back(RouteCheck{device.index, route});
            try {
                const OpenedRoute opened = open_route(window.handle(), device, route);
                if (!opened.failures.empty()) each.failure = opened.failures.front().reason;
            } catch (const Error& error) {
                each.failure = error.what();
            }
        }
    }
    return check;
}

}  // namespace gnomon
