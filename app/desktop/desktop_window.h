#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/desktop/input.h"
#include "engine/support/size.h"

struct GLFWwindow;

namespace gnomon {

/// The GLFW window, with its GL context current and its events in a queue. Everything is measured in pixels.
class DesktopWindow {
public:
    /// It stays hidden until `show`. Throws if there is no display, or no OpenGL 3.3.
    explicit DesktopWindow(const std::string& title);
    DesktopWindow(const DesktopWindow&) = delete;
    DesktopWindow& operator=(const DesktopWindow&) = delete;

    GLFWwindow* handle() const { return window_.get(); }
    /// A window that is never shown, for a GL context that shares this one's objects and serves another thread.
    GLFWwindow* offscreen() const { return offscreen_.get(); }
    void show(Size size, bool vsync);
    void hide();
    void resize(Size size);
    /// Whether the window's pixel ratio has changed since `resize`, while the user has not resized it. On Wayland a
    /// window learns its scale only once it is on the screen.
    bool was_sized_for_another_scale() const;

    /// Empty while the window is iconified.
    Size size() const;
    /// The largest size that fits the screen's work area with the title bar and frame.
    Size max_fitting_size() const;
    /// How much larger than usual text and widgets should be.
    float ui_scale() const;
    /// Whether the user has asked to close it since the last call.
    bool take_close_request();

    /// What happened since the last call, in order. If nothing did, it waits for an event, for at most
    /// `timeout_seconds` if that is given.
    std::vector<InputEvent> take_events(std::optional<double> timeout_seconds);
    /// The files that were last dropped on the window since the last call.
    std::vector<std::filesystem::path> take_dropped() { return std::exchange(dropped_, {}); }
    /// Ends the wait of `take_events`, from any thread.
    static void wake();
    void set_title(const std::string& title);
    static void set_clipboard(const std::string& text);
    /// With vsync it waits for the next refresh at most, even while the window is hidden.
    void swap();

private:
    struct Library {
        Library();
        ~Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
    };

    void install_callbacks();
    static void queue(GLFWwindow* window, const InputEvent& event);

    std::optional<float> scale_override_;
    double ratio_when_sized_ = 1;
    Size units_when_sized_;
    /// Set if `swap` keeps the pace itself, in place of vsync.
    std::optional<std::chrono::steady_clock::time_point> next_swap_;
    Library library_;
    std::vector<InputEvent> events_;
    std::vector<std::filesystem::path> dropped_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> offscreen_;
};

}  // namespace gnomon
