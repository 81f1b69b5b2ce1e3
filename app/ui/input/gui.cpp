#include "app/ui/input/gui.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>

#include "app/ui/kit/landmarks.h"
#include "app/ui/kit/system_text.h"
#include "app/ui/kit/theme.h"

namespace gnomon {

Gui::Gui(GLFWwindow* window, float scale) : window_(window), scale_(scale) {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false;  // blinking would keep the window from idling
    io.MouseDoubleClickTime = 0.4F;
    io.MouseDragThreshold = 4 * scale;
    io.MouseDoubleClickMaxDist = 6 * scale;
    kit::take_input_at_once();
    kit::apply_theme(scale);
    ImGui_ImplGlfw_InitForOpenGL(window, false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    kit::trim_text_cache(0);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

bool Gui::is_in_gesture() {
    return ImGui::IsAnyMouseDown() || is_typing();
}

bool Gui::is_typing() {
    return ImGui::GetIO().WantTextInput;
}

void Gui::feed(const InputEvent& event) {
    using Kind = InputEvent::Kind;
    switch (event.kind) {
        case Kind::move:
            pointer_.place = {static_cast<float>(event.amount.x), static_cast<float>(event.amount.y)};
            break;
        case Kind::leave:
            // A drag continues outside the window.
            if (pointer_.buttons.none()) pointer_ = {};
            break;
        case Kind::button:
            if (static_cast<size_t>(event.code) < pointer_.buttons.size()) pointer_.buttons[event.code] = event.down;
            break;
        case Kind::scroll: ImGui_ImplGlfw_ScrollCallback(window_, event.amount.x, event.amount.y); break;
        case Kind::key:
            ImGui_ImplGlfw_KeyCallback(window_, event.code, 0, event.down ? GLFW_PRESS : GLFW_RELEASE, event.modifiers);
            break;
        case Kind::character: ImGui_ImplGlfw_CharCallback(window_, static_cast<unsigned>(event.code)); break;
        case Kind::expose: break;
        case Kind::focus: ImGui_ImplGlfw_WindowFocusCallback(window_, event.down ? GLFW_TRUE : GLFW_FALSE); break;
    }
    if (event.kind == Kind::button || (event.kind == Kind::key && event.code < GLFW_KEY_LEFT_SHIFT)) {
        kit::set_modifiers((event.modifiers & GLFW_MOD_CONTROL) != 0, (event.modifiers & GLFW_MOD_SHIFT) != 0,
                           (event.modifiers & GLFW_MOD_SUPER) != 0);
    }
}

void Gui::begin_frame(Size size) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    io.DisplayFramebufferScale = {1, 1};
    io.DeltaTime = std::max(io.DeltaTime, 1e-6F);
    kit::set_pointer(pointer_);
    kit::forget_landmarks();
    constexpr size_t max_cached_text_pictures = 4096;
    kit::trim_text_cache(max_cached_text_pictures);
    ImGui::NewFrame();
}

void Gui::end_frame() {
    ImGui::Render();
}

void Gui::draw() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace gnomon
