#include "app/ui/kit/theme.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>

#include "app/picture/lettering.h"

namespace gnomon::kit {
namespace {

float current_scale = 1;

void add_font(bool bold, float points) {
    // ImGui's list of glyph ranges ends with a 0.
    static std::array<ImWchar, embedded_font_ranges.size() + 1> ranges{};
    std::copy(embedded_font_ranges.begin(), embedded_font_ranges.end(), ranges.begin());
    const std::string_view bytes = embedded_font(bold);
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = current_scale < 2 ? 2 : 1;
    config.RasterizerMultiply = 1.15F;  // light text on a dark ground looks thin without it
    // The const_cast is safe, because ImGui only reads font data that it does not own.
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                               px(points), &config, ranges.data());
}

void set_colors(ImGuiStyle& style) {
    const auto paint = [&](ImU32 value, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(value);
    };
    paint(color::none, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow, ImGuiCol_SliderGrab,
                        ImGuiCol_SliderGrabActive});
    paint(color::panel, {ImGuiCol_WindowBg});
    paint(color::raised, {ImGuiCol_PopupBg});
    paint(color::field, {ImGuiCol_FrameBg, ImGuiCol_Button});
    paint(color::hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                           ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
    paint(color::pressed,
          {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_Border});
    paint(color::line, {ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
    paint(color::text, {ImGuiCol_Text});
    paint(color::faint, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    paint(color::accent, {ImGuiCol_CheckMark, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram});
    paint(color::accent_half, {ImGuiCol_TextSelectedBg});
    paint(color::accent_wash, {ImGuiCol_Header});
}

}  // namespace

void apply_theme(float scale) {
    current_scale = scale;
    // In the order of `Font`.
    add_font(false, 16);
    add_font(true, 16);
    add_font(false, 15);
    add_font(true, 14);
    add_font(true, 20);
    add_font(false, 13);

    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 5};
    style.ItemSpacing = {6, 6};
    style.ItemInnerSpacing = {4, 4};
    style.CellPadding = {0, 3};
    style.ScrollbarSize = 10;
    style.GrabMinSize = 8;
    style.WindowRounding = 6;
    style.PopupRounding = 6;
    style.FrameRounding = 4;
    style.GrabRounding = 3;
    style.ScrollbarRounding = 5;
    style.WindowBorderSize = 1;
    style.ScaleAllSizes(scale);
    style.WindowMinSize = {1, 1};
    set_colors(style);
}

bool font_is_bold() {
    const auto is = [](Font font) { return ImGui::GetFont() == ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]; };
    return is(Font::bold) || is(Font::heading) || is(Font::title);
}

float ui_scale() {
    return current_scale;
}

float px(float points) {
    return std::round(points * current_scale);
}

Styled::~Styled() {
    for (int i = 0; i < fonts_; ++i) ImGui::PopFont();
    ImGui::PopStyleColor(colors_);
    ImGui::PopStyleVar(variables_);
}

Styled& Styled::font(Font font) {
    push_font(ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]);
    ++fonts_;
    return *this;
}

Styled& Styled::color(ImGuiCol part, ImU32 value) {
    ImGui::PushStyleColor(part, value);
    ++colors_;
    return *this;
}

Styled& Styled::set(ImGuiStyleVar variable, float value) {
    ImGui::PushStyleVar(variable, value);
    ++variables_;
    return *this;
}

Styled& Styled::set(ImGuiStyleVar variable, const ImVec2& value) {
    ImGui::PushStyleVar(variable, value);
    ++variables_;
    return *this;
}

}  // namespace gnomon::kit
