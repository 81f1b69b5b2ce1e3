#pragma once

// All differences between Dear ImGui 1.86 and 1.9x are handled here.

#include <imgui.h>

#include <bitset>
#include <cfloat>
#include <cstdint>

namespace gnomon::kit {

struct Pointer {
    ImVec2 place{-FLT_MAX, -FLT_MAX};  ///< by default, nowhere
    std::bitset<3> buttons;
};

/// Overrides the pointer state that the back end polled.
inline void set_pointer(const Pointer& pointer) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(pointer.place.x, pointer.place.y);
    for (int button = 0; button < 3; ++button) io.AddMouseButtonEvent(button, pointer.buttons[button]);
#else
    io.MousePos = pointer.place;
    for (int button = 0; button < 3; ++button) io.MouseDown[button] = pointer.buttons[button];
#endif
}

/// Newer back ends poll the modifier keys, and so miss a chord that ended before its events were fed to ImGui.
inline void set_modifiers([[maybe_unused]] bool control, [[maybe_unused]] bool shift, [[maybe_unused]] bool super) {
#if IMGUI_VERSION_NUM >= 18900
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Super, super);
#endif
}

/// Makes each frame process all queued input, by turning off ImGui's trickling of events.
inline void take_input_at_once() {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
}

inline bool enter_is_pressed() {
#if IMGUI_VERSION_NUM >= 18700
    return ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter);
#else
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter)) ||
           ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_KeyPadEnter));
#endif
}

/// Pushes a font at the size that it was loaded with.
inline void push_font(ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(font, font->LegacySize);
#else
    ImGui::PushFont(font);
#endif
}

/// `ImTextureID` is a pointer in some versions, and an integer in others.
inline ImTextureID texture_id(uintptr_t name) {
    return (ImTextureID)name;
}

/// A child window that keeps the window padding, though it has no border.
inline void begin_padded_child(const char* name, const ImVec2& size, ImGuiWindowFlags flags = 0) {
#if IMGUI_VERSION_NUM >= 19000
    ImGui::BeginChild(name, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
    ImGui::BeginChild(name, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

}  // namespace gnomon::kit
