#pragma once

#include "app/desktop/input.h"
#include "app/ui/kit/imgui_versions.h"
#include "engine/support/size.h"

struct GLFWwindow;

namespace gnomon {

/// Dear ImGui's context and back ends, at one scale. ImGui works in pixels here, and sees only the events that it is
/// fed, so a quick click is whole and in its place however slow the frames are.
class Gui {
public:
    Gui(GLFWwindow* window, float scale);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    float scale() const { return scale_; }
    /// Whether keys belong to a text field.
    static bool is_typing();
    /// Whether a button is held or a field is being typed in.
    static bool is_in_gesture();

    /// It shows in the next frame.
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
