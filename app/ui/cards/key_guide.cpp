#include <algorithm>
#include <array>

#include "app/ui/cards/cards.h"
#include "app/ui/kit/widgets.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

constexpr float caps_column = 176;
constexpr float column_width = 388;
constexpr float gap = 28;

struct Binding {
    std::string_view group;
    std::string_view label;  ///< the key caps, with ", " between them
    std::string_view help;
};

/// The mouse and keyboard controls that no menu can show.
constexpr auto bindings = std::to_array<Binding>({
    {"Look", "Drag", "Orbit around the pivot"},
    {"Look", "Middle drag, Shift+drag", "Pan"},
    {"Look", "Wheel", "Zoom toward the cursor"},
    {"Look", "Double-click", "Put the pivot on that surface"},
    {"Look", "Shift+click", "Focus the lens there"},
    {"Look", "Alt+Left, Alt+Right", "The view before, and after"},
    {"Pick", "Click", "Probe that pixel"},
    {"Pick", "Ctrl+drag", "Move an object over the floor"},
    {"Fly", "Right drag", "Look around"},
    {"Fly", "W, S", "Ahead and back"},
    {"Fly", "A, D", "Left and right"},
    {"Fly", "Q, E", "Down and up"},
    {"Fly", "Shift", "Hold to fly faster"},
    {"Fly", "Right button+wheel", "Set the flying speed"},
    {"Walk", "V", "Walk on a floor, or fly again"},
    {"Walk", "N", "Walk inside the model"},
    {"Walk", "Double-click", "While walking, stand there"},
    {"Window", "Tab", "Hide or show the sidebar"},
});

void draw_cap(std::string_view cap) {
    kit::Styled style;
    style.font(kit::Font::small);
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const float width = kit::width_of(cap);
    ImGui::Dummy({std::max(width + px(12), px(22)), px(20)});
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled(low, high, color::hovered, px(4));
    list->AddText({(low.x + high.x - width) / 2, low.y + px(2)}, color::text, std::string(cap).c_str());
}

void draw_binding(const Binding& binding) {
    const float left = ImGui::GetCursorPosX();
    for (std::string_view rest = binding.label; !rest.empty();) {
        const size_t end = std::min(rest.find(", "), rest.size());
        draw_cap(rest.substr(0, end));
        ImGui::SameLine(0, px(4));
        rest.remove_prefix(std::min(end + 2, rest.size()));
    }
    ImGui::SetCursorPos({left + px(caps_column), ImGui::GetCursorPosY() + px(2)});
    kit::text(binding.help);
}

void draw_column(std::span<const Binding> column) {
    ImGui::TableNextColumn();
    std::string_view group;
    for (const Binding& binding : column) {
        if (binding.group != group) {
            group = binding.group;
            const kit::Section heading(group, {});
        }
        draw_binding(binding);
    }
}

}  // namespace

void draw_key_guide(const Ui& ui) {
    // The guide is centred on the picture, and covers the sidebar too if the picture is too narrow.
    const auto picture_width = static_cast<float>(ui.picture.width);
    const int columns = picture_width > px(2 * column_width + gap + 56) ? 2 : 1;
    const float guide_width = px(columns == 2 ? 2 * column_width + gap : column_width);
    const float width = picture_width > guide_width + px(56) ? picture_width : ImGui::GetIO().DisplaySize.x;
    const auto height = static_cast<float>(ui.picture.height);
    const kit::Card card("keys", {width / 2, height / 2}, {0.5F, 0.5F}, {width, height - px(16)});
    const kit::Scope scope("Keys");

    const float left = ImGui::GetCursorPosX();
    kit::text("Mouse and flying", color::text, kit::Font::title);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + guide_width - ImGui::GetFrameHeight());
    if (kit::cross_button("Close", "Close the guide.")) ui.workspace.guide_shown = false;

    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {px(6), px(2)}).set(ImGuiStyleVar_CellPadding, {px(gap / 2), 0});
    if (!ImGui::BeginTable("columns", columns, ImGuiTableFlags_SizingStretchSame, {guide_width, 0})) return;
    const std::span<const Binding> all = bindings;
    size_t cut = columns == 2 ? all.size() / 2 - 1 : all.size();
    while (cut < all.size() && all[cut].group == all[cut - 1].group) ++cut;
    draw_column(all.first(cut));
    draw_column(all.subspan(cut));
    ImGui::EndTable();
    ImGui::Dummy({0, px(6)});
    kit::text("The menus show every other command with its key.", color::dim);
}

}  // namespace gnomon
