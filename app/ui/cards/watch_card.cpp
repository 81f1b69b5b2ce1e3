#include "app/ui/cards/cards.h"
#include "app/ui/kit/drawing.h"
#include "app/ui/state/kernel_actions.h"

namespace gnomon {
namespace {

/// The elements have the names that OpenCL C gives them.
void draw_element_buttons(uint32_t count, const Ui& ui) {
    constexpr uint32_t buttons_in_a_row = 6;
    const std::optional<uint32_t> current = ui.settings.kernel.component;
    const auto choose = [&](std::optional<uint32_t> element) {
        ui.change([element](Settings& settings) { settings.kernel.component = element; });
    };
    if (kit::button(count == 2 ? "xy" : "xyz", "Its first elements, as red, green and blue.", kit::px(40), !current))
        choose(std::nullopt);
    for (uint32_t i = 0; i < count; ++i) {
        if ((i + 1) % buttons_in_a_row != 0) ImGui::SameLine();
        const std::string name = count <= 4 ? std::string(1, "xyzw"[i]) : fmt::format("s{:x}", i);
        if (kit::button(name, "Only this element.", kit::px(count <= 4 ? 28 : 40), current == i)) choose(i);
    }
}

}  // namespace

void draw_watch_card(const Ui& ui) {
    const ImVec2 picture = kit::extent_of(ui.picture);
    const float margin = kit::px(12);
    const kit::Card card("watch", {picture.x - margin, picture.y - margin}, {1, 1}, ImGui::GetIO().DisplaySize);
    const kit::Scope scope("Watch");
    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {kit::px(4), kit::px(4)});
    if (const uint32_t count = ui.status.frame.summary.components; count > 1) draw_element_buttons(count, ui);
    if (kit::button("Back to the picture", "Show what the kernel draws (Esc).", kit::px(168))) leave_watch(ui);
}

}  // namespace gnomon
