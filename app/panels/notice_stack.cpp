#include <algorithm>

#include "app/panels/kit/widgets.h"
#include "app/panels/panels.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

constexpr size_t most_shown = 3;

/// Says whether it was dismissed.
bool draw_notice(const Notice& notice, float width) {
    const float left = ImGui::GetCursorPosX();
    const float text_width = width - ImGui::GetFrameHeight() - px(6);
    ImGui::BeginGroup();
    ImGui::PushTextWrapPos(left + text_width);
    kit::text(notice.title, notice.severity == Severity::error ? color::error : color::accent, kit::Font::bold);
    ImGui::PopTextWrapPos();
    kit::paragraph(notice.text, color::text, text_width);
    ImGui::EndGroup();
    ImGui::SameLine();
    ImGui::SetCursorPos({left + width - ImGui::GetFrameHeight(), ImGui::GetCursorPosY() - px(4)});
    return kit::cross_button("Dismiss", "Dismiss this notice. Esc dismisses them all.");
}

}  // namespace

void draw_notices(WindowState& state) {
    const std::vector<Notice>& notices = state.notices.all();
    if (notices.empty()) return;
    const float margin = px(12);
    const auto height = static_cast<float>(state.picture.height);
    float width = px(220);
    for (const Notice& notice : notices) {
        width = std::max({width, kit::width_of(notice.title) + px(56), kit::width_of(notice.text) + px(36)});
    }
    width = std::min(width, std::clamp(static_cast<float>(state.picture.width) - px(68), px(160), px(420)));
    const kit::Card card("notices", {margin, height - margin}, {0, 1}, {FLT_MAX, height - 2 * margin});
    const kit::Scope scope("Notices");

    std::optional<size_t> dismissed;
    for (size_t i = 0; i < std::min(notices.size(), most_shown); ++i) {
        const kit::Scope number(std::to_string(i));
        if (i > 0) {
            ImGui::Separator();
            ImGui::Spacing();
        }
        if (draw_notice(notices[i], width)) dismissed = i;
    }
    if (dismissed) state.notices.dismiss(*dismissed);
    if (notices.size() > most_shown) {
        ImGui::Separator();
        ImGui::AlignTextToFramePadding();
        kit::text(fmt::format("and {} more", notices.size() - most_shown), color::dim);
        ImGui::SameLine();
        if (kit::button("Dismiss all", "Esc does the same.")) state.notices.dismiss_all();
    }
}

}  // namespace gnomon
