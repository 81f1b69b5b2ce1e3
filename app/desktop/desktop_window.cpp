#include "app/desktop/desktop_window.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <thread>
#include <utility>

#include "app/desktop/gl.h"
#include "engine/platform/machine.h"
#include "engine/platform/user.h"
#include "engine/support/error.h"

namespace gnomon {
namespace {

using Kind = InputEvent::Kind;

constexpr float smallest_scale = 0.5F;
constexpr float largest_scale = 4;
constexpr std::string_view headless_hint = "`gnomon render SCENE -o picture.png` draws without a window.";

std::string last_glfw_error() {
    const char* text = nullptr;
    glfwGetError(&text);
    return text != nullptr ? text : "no reason was given";
}

std::optional<float> scale_from_environment() {
    const char* text = std::getenv("GNOMON_UI_SCALE");
    if (text == nullptr || *text == 0) return {};
    std::istringstream stream(text);
    stream.imbue(std::locale::classic());
    float scale = 0;
    if (!(stream >> scale) || !stream.eof() || scale < smallest_scale || scale > largest_scale) {
        fail("GNOMON_UI_SCALE is \"{}\", but must be a number from {} to {}.", text, smallest_scale, largest_scale);
    }
    return scale;
}

/// The fraction of the work area that a window may fill. The rest is for the title bar and the frame.
constexpr double max_screen_fraction = 0.92;

/// In screen coordinates. A Wayland compositor places a window by its first picture, which has the size that the window
/// was made with. A window that started smaller would then grow past the screen's edge.
glm::ivec2 size_to_start_with() {
    const dvec2 usual(1620, 746);
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    glm::ivec2 screen(0);
    float scale = 1;
    if (monitor != nullptr) glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screen.x, &screen.y);
    if (screen.x <= 0 || screen.y <= 0) return usual;
    if (platform::measures_screens_in_pixels()) glfwGetMonitorContentScale(monitor, &scale, nullptr);
    return glm::clamp(max_screen_fraction * dvec2(screen) / std::max<double>(scale, 1), dvec2(1), usual);
}

GLFWwindow* create_window(const std::string& title) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);  // macOS has no other kind
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Gnomon");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "gnomon");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "gnomon");
#endif
    const glm::ivec2 size = size_to_start_with();
    GLFWwindow* window = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
    if (window == nullptr) {
        fail("cannot open a window with OpenGL 3.3 ({}). Install {}. {}", last_glfw_error(),
             platform::packages().opengl, headless_hint);
    }
    return window;
}

/// The other window hints are still set from `create_window`.
GLFWwindow* create_offscreen(GLFWwindow* window) {
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Offscreen");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "offscreen");
    GLFWwindow* offscreen = glfwCreateWindow(1, 1, "", nullptr, window);
    if (offscreen == nullptr) fail("cannot make a second OpenGL context ({}). {}", last_glfw_error(), headless_hint);
    return offscreen;
}

/// Pixels for each screen coordinate: 1 on X11 and Windows, often 2 on macOS and Wayland.
double pixel_ratio(GLFWwindow* window) {
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(window, &units, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    return units > 0 && pixels > 0 ? static_cast<double>(pixels) / units : 1;
}

bool runs_on_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    // GLFW 3.3 is built for one platform, which its version names.
    return std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
#endif
}

/// That of the fastest screen, since Wayland does not say which one shows the window.
std::chrono::microseconds refresh_period() {
    int hertz = 60;
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; ++i) {
        if (const GLFWvidmode* mode = glfwGetVideoMode(monitors[i])) hertz = std::max(hertz, mode->refreshRate);
    }
    return std::chrono::microseconds(1'000'000 / hertz);
}

Size scaled(double width, double height, double factor) {
    return {static_cast<uint32_t>(std::ceil(width * factor)), static_cast<uint32_t>(std::ceil(height * factor))};
}

}  // namespace

DesktopWindow::Library::Library() {
    if (glfwInit() == GLFW_FALSE)
        fail("there is no display to open a window on ({}). {}", last_glfw_error(), headless_hint);
}

DesktopWindow::Library::~Library() {
    glfwTerminate();
}

DesktopWindow::DesktopWindow(const std::string& title)
    : scale_override_(scale_from_environment()),
      window_(create_window(title), glfwDestroyWindow),
      offscreen_(create_offscreen(handle()), glfwDestroyWindow) {
    glfwMakeContextCurrent(handle());
    load_gl();
    install_callbacks();
}

void DesktopWindow::show(Size size, bool vsync) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    if (std::max(size.width, size.height) > static_cast<uint32_t>(largest)) {
        fail("cannot open a window of {}x{} pixels: OpenGL allows {} a side here. {}", size.width, size.height, largest,
             headless_hint);
    }
    resize(size);
    glfwShowWindow(handle());
    // On Wayland, vsync waits for a frame callback that a hidden window never gets. The compositor does not tear
    // without it.
    if (vsync && runs_on_wayland()) next_swap_ = std::chrono::steady_clock::now();
    glfwSwapInterval(vsync && !next_swap_ ? 1 : 0);
}

void DesktopWindow::hide() {
    glfwHideWindow(handle());
}

void DesktopWindow::resize(Size size) {
    ratio_when_sized_ = pixel_ratio(handle());
    units_when_sized_ = scaled(size.width, size.height, 1 / ratio_when_sized_);
    glfwSetWindowSize(handle(), static_cast<int>(units_when_sized_.width), static_cast<int>(units_when_sized_.height));
}

bool DesktopWindow::was_sized_for_another_scale() const {
    int width = 0;
    int height = 0;
    glfwGetWindowSize(handle(), &width, &height);
    return pixel_ratio(handle()) != ratio_when_sized_ && scaled(width, height, 1) == units_when_sized_;
}

Size DesktopWindow::size() const {
    if (glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_TRUE) return {};
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(handle(), &width, &height);
    return scaled(width, height, 1);
}

Size DesktopWindow::max_fitting_size() const {
    int width = 0;
    int height = 0;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
    }
    if (width <= 0 || height <= 0) return {UINT32_MAX, UINT32_MAX};
    return scaled(width, height,
                  max_screen_fraction * (platform::measures_screens_in_pixels() ? 1 : pixel_ratio(handle())));
}

float DesktopWindow::ui_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    return scale_override_.value_or(std::clamp(scale, 1.0F, largest_scale));
}

bool DesktopWindow::take_close_request() {
    const bool is_requested = glfwWindowShouldClose(handle()) == GLFW_TRUE;
    glfwSetWindowShouldClose(handle(), GLFW_FALSE);
    return is_requested;
}

std::vector<InputEvent> DesktopWindow::take_events(std::optional<double> timeout_seconds) {
    if (!events_.empty() || (timeout_seconds && *timeout_seconds <= 0)) {
        glfwPollEvents();
    } else if (timeout_seconds) {
        glfwWaitEventsTimeout(*timeout_seconds);
    } else {
        glfwWaitEvents();
    }
    return std::exchange(events_, {});
}

void DesktopWindow::wake() {
    glfwPostEmptyEvent();
}

void DesktopWindow::set_title(const std::string& title) {
    glfwSetWindowTitle(handle(), title.c_str());
}

void DesktopWindow::set_clipboard(const std::string& text) {
    glfwSetClipboardString(nullptr, text.c_str());
}

void DesktopWindow::swap() {
    glfwSwapBuffers(handle());
    if (!next_swap_) return;
    std::this_thread::sleep_until(*next_swap_);
    next_swap_ = std::max(*next_swap_ + refresh_period(), std::chrono::steady_clock::now());
}

void DesktopWindow::queue(GLFWwindow* window, const InputEvent& event) {
    std::vector<InputEvent>& events = static_cast<DesktopWindow*>(glfwGetWindowUserPointer(window))->events_;
    const bool continues = !events.empty() && events.back().kind == event.kind;
    if (continues && (event.kind == Kind::move || event.kind == Kind::expose)) {
        events.back() = event;
    } else if (continues && event.kind == Kind::scroll) {
        events.back().amount += event.amount;
    } else {
        events.push_back(event);
    }
}

void DesktopWindow::install_callbacks() {
    glfwSetWindowUserPointer(handle(), this);
    glfwSetCursorPosCallback(handle(), [](GLFWwindow* window, double x, double y) {
        queue(window, {.kind = Kind::move, .amount = dvec2(x, y) * pixel_ratio(window)});
    });
    glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int button, int action, int modifiers) {
        queue(window, {Kind::button, button, action == GLFW_PRESS, modifiers});
    });
    glfwSetScrollCallback(handle(), [](GLFWwindow* window, double x, double y) {
        queue(window, {.kind = Kind::scroll, .amount = {x, y}});
    });
    glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int /*scancode*/, int action, int modifiers) {
        if (action != GLFW_REPEAT) queue(window, {Kind::key, key, action == GLFW_PRESS, modifiers});
    });
    glfwSetCharCallback(handle(), [](GLFWwindow* window, unsigned code_point) {
        queue(window, {Kind::character, static_cast<int>(code_point), true});
    });
    glfwSetWindowFocusCallback(handle(), [](GLFWwindow* window, int focused) {
        queue(window, {.kind = Kind::focus, .down = focused == GLFW_TRUE});
    });
    glfwSetWindowRefreshCallback(handle(), [](GLFWwindow* window) { queue(window, {.kind = Kind::expose}); });
    glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** names) {
        auto& dropped = static_cast<DesktopWindow*>(glfwGetWindowUserPointer(window))->dropped_;
        dropped.clear();
        for (const std::string_view name : std::vector<std::string_view>(names, names + count))
            dropped.emplace_back(std::u8string(name.begin(), name.end()));
    });
    glfwSetCursorEnterCallback(handle(), [](GLFWwindow* window, int entered) {
        if (entered == GLFW_FALSE) queue(window, {.kind = Kind::leave});
    });
}

}  // namespace gnomon
