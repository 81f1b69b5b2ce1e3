#include <algorithm>

#include "app/ui/cards/cards.h"
#include "app/ui/input/keys.h"
#include "app/ui/kit/widgets.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

constexpr float caps_column = 176;
constexpr float column_width = 388;
constexpr float gap = 28;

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

void draw_column(std::span<const Binding> bindings) {
    ImGui::TableNextColumn();
    std::string_view group;
    for (const Binding& binding : bindings) {
        if (binding.group != group) {
            group = binding.group;
            const kit::Section heading(group, {});
        }
        draw_binding(binding);
    }
}

}  // namespace

void draw_key_guide(const Ui& ui) {
    // It sits on the picture, and takes the sidebar's room too if it must.
    const auto picture_width = static_cast<float>(ui.picture.width);
    const int columns = picture_width > px(2 * column_width + gap + 56) ? 2 : 1;
    const float guide_width = px(columns == 2 ? 2 * column_width + gap : column_width);
    const float width = picture_width > guide_width + px(56) ? picture_width : ImGui::GetIO().DisplaySize.x;
    const auto height = static_cast<float>(ui.picture.height);
    const kit::Card card("keys", {width / 2, height / 2}, {0.5F, 0.5F}, {width, height - px(16)});
    const kit::Scope scope("Keys");

    const float left = ImGui::GetCursorPosX();
    kit::text("Keys and mouse", color::text, kit::Font::title);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + guide_width - ImGui::GetFrameHeight());
    if (kit::cross_button("Close", "Close the guide.")) ui.workspace.guide_shown = false;

    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {px(6), px(2)}).set(ImGuiStyleVar_CellPadding, {px(gap / 2), 0});
    if (!ImGui::BeginTable("columns", columns, ImGuiTableFlags_SizingStretchSame, {guide_width, 0})) return;
    const std::span<const Binding> all = all_bindings();
    size_t cut = columns == 2 ? all.size() / 2 : all.size();
    while (cut < all.size() && all[cut].group == all[cut - 1].group) ++cut;
    draw_column(all.first(cut));
    draw_column(all.subspan(cut));
    ImGui::EndTable();
}

}  // namespace gnomon
