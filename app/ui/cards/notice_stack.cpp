#include <algorithm>

#include "app/ui/cards/cards.h"
#include "app/ui/kit/widgets.h"
#include "app/ui/panels/kernel/kernel_widgets.h"
#include "app/ui/state/kernel_actions.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

constexpr size_t max_notices = 3;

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

/// The gravest message about the user's kernels that needs a notice. An error needs one until it is mended, and the
/// others until they have been seen. The Kernel tab shows them all.
const KernelMessage* kernel_notice(const Ui& ui) {
    if (ui.workspace.tab == "Kernel" && ui.workspace.sidebar_shown) return nullptr;
    for (const KernelMessage& message : ui.workspace.kernel.messages) {
        if (message.kind == KernelMessage::Kind::error) return &message;
        if (message.kind != KernelMessage::Kind::warning && !ui.workspace.kernel.seen.contains(message.key()))
            return &message;
    }
    return nullptr;
}

void draw_kernel_notice(const KernelMessage& message, float width, const Ui& ui) {
    const bool is_error = message.kind == KernelMessage::Kind::error;
    is_error ? draw_kernel_error(1, width, ui) : draw_kernel_message(message, width, ui);
    if (!is_error && message.pixel) ImGui::SameLine();
    if (kit::button("Kernel tab", "See all that is known about it.")) open_kernel_tab(ui);
    if (is_error) return;
    ImGui::SameLine();
    if (kit::button("Dismiss", "The Kernel tab lists it until it is mended."))
        ui.workspace.kernel.seen.insert(message.key());
}

}  // namespace

void draw_notices(const Ui& ui) {
    const std::vector<Notice>& notices = ui.workspace.notices.all();
    const KernelMessage* about_kernel = kernel_notice(ui);
    if (notices.empty() && about_kernel == nullptr) return;
    const float margin = px(12);
    const auto height = static_cast<float>(ui.picture.height);
    float width = about_kernel != nullptr ? FLT_MAX : px(220);
    for (const Notice& notice : notices) {
        width = std::max({width, kit::width_of(notice.title) + px(56), kit::width_of(notice.text) + px(36)});
    }
    width = std::min(width, std::clamp(static_cast<float>(ui.picture.width) - px(68), px(160), px(420)));
    const kit::Card card("notices", {margin, height - margin}, {0, 1}, {FLT_MAX, height - 2 * margin});
    const kit::Scope scope("Notices");

    if (about_kernel != nullptr) draw_kernel_notice(*about_kernel, width, ui);
    std::optional<size_t> dismissed;
    for (size_t i = 0; i < std::min(notices.size(), max_notices); ++i) {
        const kit::Scope number(std::to_string(i));
        if (i > 0 || about_kernel != nullptr) {
            ImGui::Separator();
            ImGui::Spacing();
        }
        if (draw_notice(notices[i], width)) dismissed = i;
    }
    if (dismissed) ui.workspace.notices.dismiss(*dismissed);
    if (notices.size() > max_notices) {
        ImGui::Separator();
        ImGui::AlignTextToFramePadding();
        kit::text(fmt::format("and {} more", notices.size() - max_notices), color::dim);
        ImGui::SameLine();
        if (kit::button("Dismiss all", "Esc does the same.")) ui.workspace.notices.dismiss_all();
    }
}

}  // namespace gnomon
