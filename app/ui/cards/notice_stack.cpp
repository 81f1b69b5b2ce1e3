#include <algorithm>

#include "app/ui/cards/cards.h"
#include "app/ui/kit/widgets.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

constexpr size_t max_shown = 3;

/// Returns whether the user dismissed the notice.
bool draw_notice(const Notice& notice, float width) {
    const float left = ImGui::GetCursorPosX();
    const float text_width = width - ImGui::GetFrameHeight() - px(6);
    ImGui::BeginGroup();
    kit::paragraph(notice.title, notice.severity == Severity::error ? color::error : color::accent, text_width,
                   kit::Font::bold);
    kit::paragraph(notice.text, color::text, text_width);
    ImGui::EndGroup();
    ImGui::SameLine();
    ImGui::SetCursorPos({left + width - ImGui::GetFrameHeight(), ImGui::GetCursorPosY() - px(4)});
    return kit::cross_button("Dismiss", "Dismiss this notice. Esc dismisses them all.");
}

/// A kernel error cannot be dismissed. It disappears when the kernel's source is mended.
void draw_kernel_error(const std::string& error, float width) {
    constexpr size_t max_lines = 10;
    size_t end = 0;
    for (size_t line = 0; line < max_lines && end != std::string::npos; ++line) end = error.find('\n', end + 1);
    kit::text("The kernels do not build", color::error, kit::Font::bold);
    kit::mark("Kernel error");
    kit::paragraph(std::string_view(error).substr(0, end), color::text, width);
    kit::paragraph("The last good ones keep running.", color::dim, width);
}

}  // namespace

void draw_notices(const Ui& ui) {
    const std::vector<Notice>& notices = ui.workspace.notices.all();
    const std::string& kernel_error = ui.status.kernels.error;
    if (notices.empty() && kernel_error.empty()) return;
    const float margin = px(12);
    const auto height = static_cast<float>(ui.picture.height);
    float width = std::max(px(220), kit::width_of(kernel_error) + px(4));
    for (const Notice& notice : notices) {
        width = std::max({width, kit::width_of(notice.title) + px(56), kit::width_of(notice.text) + px(36)});
    }
    width = std::min(width, std::clamp(static_cast<float>(ui.picture.width) - px(68), px(160),
                                       px(kernel_error.empty() ? 420 : 640)));
    const kit::Card card("notices", {margin, height - margin}, {0, 1}, {FLT_MAX, height - 2 * margin});
    const kit::Scope scope("Notices");

    if (!kernel_error.empty()) draw_kernel_error(kernel_error, width);
    std::optional<size_t> dismissed;
    for (size_t i = 0; i < std::min(notices.size(), max_shown); ++i) {
        const kit::Scope number(std::to_string(i));
        if (i > 0 || !kernel_error.empty()) {
            ImGui::Separator();
            ImGui::Spacing();
        }
        if (draw_notice(notices[i], width)) dismissed = i;
    }
    if (dismissed) ui.workspace.notices.dismiss(*dismissed);
    if (notices.size() > max_shown) {
        ImGui::Separator();
        ImGui::AlignTextToFramePadding();
        kit::text(fmt::format("and {} more", notices.size() - max_shown), color::dim);
        ImGui::SameLine();
        if (kit::button("Dismiss all", "Esc does the same.")) ui.workspace.notices.dismiss_all();
    }
}

}  // namespace gnomon
