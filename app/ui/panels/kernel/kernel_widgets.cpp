#include "app/ui/panels/kernel/kernel_widgets.h"

#include <algorithm>

#include "app/ui/kit/system_text.h"
#include "app/ui/kit/widgets.h"
#include "app/ui/state/kernel_actions.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

/// Draws a line of source on a dark plate, with a bar in the message's colour.
void draw_source_line(const SourceLine& where, std::string_view source, float width, ImU32 ink) {
    kit::Styled style;
    style.font(kit::Font::small);
    const ImVec2 padding(px(10), px(5));
    const float room = width - 2 * padding.x;
    const float line = ImGui::GetFontSize() + px(2);
    const float source_height = source.empty() ? 0 : kit::extent_of_text(source, room).y + px(2);
    const ImVec2 low = ImGui::GetCursorScreenPos();
    ImGui::Dummy({width, line + source_height + 2 * padding.y - px(2)});
    kit::mark("Line");
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled(low, high, color::sunken, px(4));
    list->AddRectFilled(low, {low.x + px(2), high.y}, ink);
    kit::draw_text({low.x + padding.x, low.y + padding.y}, color::dim, kit::elided_at_start(where.text(), room));
    if (!source.empty()) kit::draw_text({low.x + padding.x, low.y + padding.y + line}, color::cool, source, room);
}

std::string_view stand_in_note(const Ui& ui) {
    if (!has_kernel(ui)) return "The last good kernels keep running.";
    if (ui.status.kernels.running && ui.status.kernels.running == ui.status.kernels.newest)
        return "It runs with the last sliders and work-group that worked. Move them back, or mend the file.";
    return ui.status.kernels.running ? "The last good version keeps running. Save the file to try again."
                                     : "The shaded view stands in for it. Save the file to try again.";
}

}  // namespace

void draw_kernel_message(const KernelMessage& message, float width, const Ui& ui) {
    const ImU32 ink = message.kind <= KernelMessage::Kind::finding ? color::error : color::accent;
    if (message.kind != KernelMessage::Kind::error) kit::paragraph(message.title, ink, width, kit::Font::bold);
    if (message.where) draw_source_line(*message.where, message.source, width, ink);
    kit::paragraph(message.text, color::text, width);
    if (!message.pixel || message.kind != KernelMessage::Kind::finding) return;
    const glm::uvec2 pixel = *message.pixel;
    if (pixel.x >= ui.picture.width || pixel.y >= ui.picture.height) return;
    if (kit::button(fmt::format("Probe pixel {}, {}", pixel.x, pixel.y), "See what that work-item does."))
        probe_at(ui, ui.picture, pixel);
    kit::mark("Probe");
}

void draw_kernel_error(size_t max_shown, float width, const Ui& ui) {
    const std::vector<KernelMessage>& messages = ui.workspace.kernel.messages;
    if (messages.empty() || messages.front().kind != KernelMessage::Kind::error) return;
    kit::paragraph(messages.front().title, color::error, width, kit::Font::bold);
    kit::mark("Kernel error");
    size_t count = 0;
    for (; count < messages.size() && messages[count].kind == KernelMessage::Kind::error; ++count) {
        const kit::Scope number(fmt::format("Error {}", count));
        if (count < max_shown) draw_kernel_message(messages[count], width, ui);
    }
    if (count > max_shown) kit::text(fmt::format("And {} more.", count - max_shown), color::dim);
    kit::paragraph(stand_in_note(ui), color::dim, width);
}

std::string line_text(const SourceLine& where, const UserKernel& kernel) {
    return where.file == kernel.file().filename().string() ? fmt::format("line {}", where.number) : where.text();
}

void draw_call_heading(const UserKernel& kernel, uint32_t call, const Ui& ui) {
    const WatchedCall& watched = kernel.calls.at(call);
    // The probe may list the earlier version, whose watches cannot be shown.
    const bool is_watch = watched.kind == CallKind::watch && &kernel == ui.status.kernels.running.get();
    const float button_width = px(54);
    const float right = ImGui::GetCursorPosX() + kit::item_width_for(1);
    ImGui::AlignTextToFramePadding();
    kit::text(kit::elided_at_start(line_text(watched.where, kernel), px(110)), color::dim);
    ImGui::SameLine();
    kit::text(kit::elided(watched.text, kit::item_width_for(1) - (is_watch ? button_width + px(6) : 0)), color::cool);
    kit::tooltip(watched.text);
    if (!is_watch) return;
    const std::vector<uint32_t> watches = kernel.watches();
    const auto watch = static_cast<uint32_t>(std::find(watches.begin(), watches.end(), call) - watches.begin());
    const bool is_shown = shows_watch(ui, watch);
    ImGui::SameLine();
    ImGui::SetCursorPosX(right - button_width);
    if (kit::button("Show", is_shown ? "Go back to the kernel's picture (Esc)." : "Show it over the whole picture.",
                    button_width, is_shown))
        toggle_watch(ui, watch);
}

}  // namespace gnomon
