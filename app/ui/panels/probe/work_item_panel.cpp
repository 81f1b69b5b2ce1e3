#include <algorithm>

#include "app/ui/kit/drawing.h"
#include "app/ui/kit/lists.h"
#include "app/ui/kit/system_text.h"
#include "app/ui/panels/kernel/kernel_widgets.h"
#include "app/ui/panels/panels.h"
#include "engine/render/settings.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

std::string id_text(glm::uvec2 id) {
    return fmt::format("{}, {}", id.x, id.y);
}

void draw_sample_stepper(const Ui& ui) {
    constexpr std::string_view help = "The kernel's `sample` argument. The picture is the mean of all samples.";
    const uint32_t count = target_samples(with_running_kernel(ui.settings, ui.status.kernels), View::kernel);
    uint32_t& sample = ui.workspace.probe.sample;
    double value = sample;
    const double last = std::max(count - 1.0, value);
    const float side = ImGui::GetFrameHeight();
    kit::row_label("Sample", help);
    kit::slider_field("Sample", value, {0, last, "%.0f"}, kit::item_width_for(1) - 2 * (side + px(4)), help);
    ImGui::SameLine(0, px(4));
    if (kit::button("−", "The sample before.", side)) value -= 1;
    kit::mark("Previous");
    ImGui::SameLine(0, px(4));
    if (kit::button("+", "The next sample.", side)) value += 1;
    kit::mark("Next");
    sample = static_cast<uint32_t>(std::clamp(std::round(value), 0.0, 1e9));
}

void draw_written(const std::optional<vec4>& written) {
    constexpr std::string_view help = "Red, green, blue and alpha, as its pixel held them once its work-group had run.";
    if (!written) return kit::value_row("Wrote", "nothing, or not all four values", help, color::error);
    const vec4& value = *written;
    const bool is_finite = !glm::any(glm::isnan(value)) && !glm::any(glm::isinf(value));
    const auto part = [&](int i) { return std::isnan(value[i]) ? "NaN" : fmt::format("{:.3g}", value[i]); };
    const ImVec2 low(ImGui::GetCursorScreenPos().x + px(74), ImGui::GetCursorScreenPos().y + px(1));
    const ImVec2 high(low.x + px(22), low.y + px(15));
    if (is_finite) {
        ImGui::GetWindowDrawList()->AddRectFilled(low, high, kit::tint_of(vec3(value)), px(3));
        ImGui::GetWindowDrawList()->AddRect(low, high, color::pressed, px(3));
    }
    kit::value_row("Wrote", fmt::format("({}, {}, {}, {})", part(0), part(1), part(2), part(3)),
                   fmt::format("{}\n({}, {}, {}, {})", help, value.x, value.y, value.z, value.w),
                   is_finite ? color::text : color::error);
}

void draw_ids(const KernelTrace& trace, const Ui& ui) {
    const kit::Section section("Work-item", "The one that has this pixel's position in the launch.");
    kit::value_row("Global id", id_text(trace.global_id), "get_global_id(0) and (1).");
    kit::value_row("Group id", id_text(trace.group_id), "get_group_id. The group is outlined on the picture.");
    kit::value_row("Local id", fmt::format("{}  of {}", id_text(trace.local_id), shape_text(trace.group)),
                   "get_local_id, and get_local_size. The Tuning tab sets that size.");
    draw_written(trace.written);
    if (trace.kernel->signature.takes(ArgumentKind::sample)) draw_sample_stepper(ui);
}

ImU32 ink_of(const TracedCall& call) {
    const bool is_finite =
        std::all_of(call.values.begin(), call.values.end(), [](double value) { return std::isfinite(value); });
    return is_finite ? color::text : color::error;
}

std::string details_of(const TracedCall& call) {
    if (!call.ray) return fmt::format("{}\n{}", call.call.text, call.text);
    const auto vector = [](const dvec3& v) { return fmt::format("({:.6g}, {:.6g}, {:.6g})", v.x, v.y, v.z); };
    return fmt::format("The ray {}.\nOrigin: {}\nDirection: {}\nFrom {:.6g} to {:.6g}", call.text,
                       vector(call.ray->origin), vector(call.ray->direction), call.ray->start, call.ray->end);
}

/// Lists each call in the source with its last result.
void draw_calls_by_line(const KernelTrace& trace, const Ui& ui) {
    std::vector<std::vector<const TracedCall*>> results(trace.kernel->calls.size());
    for (const TracedCall& call : trace.calls) results.at(call.index).push_back(&call);
    for (uint32_t index = 0; index < results.size(); ++index) {
        const kit::Scope number(std::to_string(index));
        const size_t count = results[index].size();
        draw_call_heading(*trace.kernel, index, ui);
        ImGui::Indent(px(12));
        if (count == 0) {
            kit::text(trace.calls_left_out > 0 ? "not among the listed calls" : "not reached", color::faint);
        } else {
            const TracedCall& last = *results[index].back();
            kit::paragraph(last.text, ink_of(last));
            kit::tooltip(details_of(last));
        }
        if (count > 1) {
            ImGui::AlignTextToFramePadding();
            kit::text(fmt::format("the last of {}", kit::count_text(count)), color::dim);
            ImGui::SameLine();
            if (kit::button("List all", "List each result of this call, in order.")) {
                ui.workspace.kernel.lists_calls_in_order = true;
                ui.workspace.kernel.only_call = index;
            }
        }
        ImGui::Unindent(px(12));
        ImGui::Spacing();
    }
}

/// Rows have one height, so that only those in sight cost anything.
void draw_call_row(const TracedCall& call, size_t number, const UserKernel& kernel, float height) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = kit::item_width_for(1);
    ImGui::Dummy({width, height});
    kit::mark(fmt::format("Call {}", number));
    if (ImGui::IsItemHovered()) kit::tooltip(details_of(call));
    if (number % 2 == 1)
        ImGui::GetWindowDrawList()->AddRectFilled(corner, ImGui::GetItemRectMax(), color::raised, px(4));
    kit::Styled style;
    style.font(kit::Font::small);
    const ImVec2 first(corner.x + px(6), corner.y + px(3));
    const std::string count = kit::count_text(number);
    const std::string line = kit::elided_at_start(line_text(call.call.where, kernel), px(110));
    const float indent = kit::width_of(line) + px(6);
    const float room = width - px(12);
    kit::draw_text(first, color::dim, line);
    kit::draw_text({first.x + indent, first.y}, color::cool,
                   kit::elided(call.call.text, room - indent - kit::width_of(count) - px(6)));
    kit::draw_text({std::round(first.x + room - kit::width_of(count)), first.y}, color::faint, count);
    kit::draw_text({first.x, first.y + px(17)}, ink_of(call), kit::elided(call.text, room));
}

void draw_calls_in_order(const KernelTrace& trace, const Ui& ui) {
    std::optional<uint32_t>& only = ui.workspace.kernel.only_call;
    if (only >= trace.kernel->calls.size()) only.reset();
    if (only) {
        ImGui::AlignTextToFramePadding();
        kit::text("Only " + line_text(trace.kernel->calls[*only].where, *trace.kernel), color::dim);
        ImGui::SameLine();
        if (kit::cross_button("All calls", "List the other calls too.")) only.reset();
    }
    std::vector<const TracedCall*> calls;
    for (const TracedCall& call : trace.calls) {
        if (!only || call.index == only) calls.push_back(&call);
    }
    if (calls.empty()) kit::paragraph("This work-item reached none.");
    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {0, 0});
    const float height = px(39);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(calls.size()), height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
            draw_call_row(*calls[static_cast<size_t>(i)], static_cast<size_t>(i) + 1, *trace.kernel, height);
    }
}

}  // namespace

void draw_work_item_panel(const Ui& ui, const KernelTrace& trace) {
    draw_ids(trace, ui);
    const kit::Section section("Calls", "Its watches, what it printed, and its rays, which are drawn in the scene.");
    if (trace.kernel->calls.empty())
        return kit::paragraph("Write WATCH(x) around any number or vector, or call printf, and it is listed here.");
    static const std::vector<kit::Option> orders = {{"By line", "Each call in the source, with its last result."},
                                                    {"In order", "Every call, as it was made."}};
    KernelTab& tab = ui.workspace.kernel;
    if (const auto picked = kit::button_strip(orders, tab.lists_calls_in_order ? 1 : 0)) {
        tab.lists_calls_in_order = *picked == 1;
        tab.only_call.reset();
    }
    ImGui::Spacing();
    if (trace.calls_left_out > 0) {
        kit::paragraph(fmt::format("Only the first {} calls are listed. It made {} more.",
                                   kit::count_text(trace.calls.size()), kit::count_text(trace.calls_left_out)),
                       color::accent);
        kit::mark("Left out");
    }
    tab.lists_calls_in_order ? draw_calls_in_order(trace, ui) : draw_calls_by_line(trace, ui);
}

}  // namespace gnomon
