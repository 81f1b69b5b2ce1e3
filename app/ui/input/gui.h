#pragma once

#include "app/desktop/input.h"
#include "app/ui/kit/imgui_versions.h"
#include "engine/support/size.h"

struct GLFWwindow;

namespace gnomon {

/// Dear ImGui's context and back ends, at one scale. ImGui works in pixels here, and sees only the events passed to
/// `feed`, so a quick click is neither lost nor misplaced however slow the frames are.
class Gui {
public:
    Gui(GLFWwindow* window, float scale);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    float scale() const { return scale_; }
    /// Whether a text field has the keyboard focus.
    static bool is_typing();
    /// Whether a mouse button is held or the user is typing in a field.
    static bool is_in_gesture();

    /// The event takes effect in the next frame.
    void feed(const InputEvent& event);
    void begin_frame(Size size);
    static void end_frame();
    /// Draws the frame that ended last.
    static void draw();

private:
    GLFWwindow* window_;
    float scale_;
    kit::Pointer pointer_;
};

}  // namespace gnomon
