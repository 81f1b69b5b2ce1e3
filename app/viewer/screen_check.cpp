#include "app/viewer/screen_check.h"

#include "app/desktop/desktop_window.h"
#include "app/present/gl_context.h"

namespace gnomon {

ScreenCheck check_screen(std::span<const Device> devices) {
    const DesktopWindow window("Gnomon");
    ScreenCheck check{fmt::format("{}, OpenGL {}", gl_renderer(), gl_version())};
    for (const Device& device : devices) {
        for (const Route route : all_routes) {
            RouteCheck& each = check.routes.emplace_back(RouteCheck{device.index, route});
            try {
                try_route(window.handle(), device, route);
            } catch (const Error& error) {
                each.failure = error.what();
            }
        }
    }
    return check;
}

}  // namespace gnomon
