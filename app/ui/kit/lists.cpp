#include "app/ui/kit/lists.h"

#include <algorithm>

namespace gnomon::kit {
namespace {

void draw_lines(size_t count, float height, size_t current, const std::function<void(size_t)>& draw_line) {
    const float pitch = ImGui::GetFrameHeight() + px(2);
    const Pane pane("list", height);
    Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {px(2), px(2)});
    int& followed = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("followed"), -1);
    const bool has_moved = followed != static_cast<int>(current);
    followed = static_cast<int>(current);
    if (current < count && has_moved && !ImGui::IsWindowHovered()) {
        ImGui::SetScrollY((static_cast<float>(current) + 0.5F) * pitch - height / 2);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), pitch);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Scope scope(std::to_string(i));
            draw_line(static_cast<size_t>(i));
        }
    }
}

}  // namespace

std::optional<size_t> button_strip(std::span<const Option> options, size_t current) {
    Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {px(4), ImGui::GetStyle().ItemSpacing.y});
    const auto count = static_cast<float>(options.size());
    const float even = item_width_for(options.size());
    float words = 0;
    float widest = 0;
    for (const Option& option : options) {
        words += width_of(option.label);
        widest = std::max(widest, width_of(option.label));
    }
    std::optional<size_t> picked;
    for (size_t i = 0; i < options.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        const float width = widest + px(12) <= even ? even : width_of(options[i].label) + even - words / count;
        const bool is_last = i + 1 == options.size();
        if (button(options[i].label, options[i].help, is_last ? item_width_for(1) : std::round(width), i == current)) {
            picked = i;
        }
    }
    return picked;
}

void scrolling_list(size_t count, size_t max_shown, size_t current, const std::function<void(size_t)>& draw_line) {
    // Half a line more shows that there is something to scroll to.
    const float lines = count > max_shown ? static_cast<float>(max_shown) + 0.5F : static_cast<float>(count);
    if (count > 0) draw_lines(count, height_of_lines(lines), current, draw_line);
}

void fixed_list(size_t count, float height, size_t current, const std::function<void(size_t)>& draw_line) {
    Styled style;
    style.color(ImGuiCol_ChildBg, color::sunken).set(ImGuiStyleVar_ChildRounding, px(4));
    draw_lines(count, height, current, draw_line);
}

float height_of_lines(float lines) {
    return std::round(lines * (ImGui::GetFrameHeight() + px(2)) - px(2));
}

bool eye_button(std::string_view name, bool is_open, std::string_view help) {
    const float side = ImGui::GetFrameHeight();
    const bool pressed = ImGui::InvisibleButton("eye", {side, side});
    const ImVec2 middle(ImGui::GetItemRectMin().x + side / 2, ImGui::GetItemRectMin().y + side / 2);
    const ImU32 ink = ImGui::IsItemHovered() ? color::text : is_open ? color::dim : color::accent;
    ImDrawList* list = ImGui::GetWindowDrawList();
    for (const float bulge : {px(8), is_open ? -px(8) : px(8)}) {
        list->AddBezierQuadratic({middle.x - px(7), middle.y}, {middle.x, middle.y + bulge},
                                 {middle.x + px(7), middle.y}, ink, 1.3F * ui_scale());
    }
    if (is_open) list->AddCircleFilled(middle, px(2), ink);
    mark(name);
    tooltip(help);
    return pressed;
}

void bullet(ImU32 ink) {
    const ImVec2 corner = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + px(13), corner.y + ImGui::GetFrameHeight() / 2}, px(5),
                                                ink);
}

void disclosure(bool is_open, float indent) {
    const ImVec2 corner = ImGui::GetItemRectMin();
    const auto at = [&](float along, float across) {
        return ImVec2(corner.x + indent + px(11) + px(is_open ? -across : along),
                      corner.y + ImGui::GetFrameHeight() / 2 + px(is_open ? along : across));
    };
    ImGui::GetWindowDrawList()->AddTriangleFilled(at(-3, -4), at(3, 0), at(-3, 4), color::dim);
}

void suffix(std::string_view words, ImU32 ink) {
    const ImVec2 position(std::round(ImGui::GetItemRectMax().x - px(8) - width_of(words)),
                          ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y);
    ImGui::GetWindowDrawList()->AddText(position, ink, std::string(words).c_str());
}

}  // namespace gnomon::kit
