#include <algorithm>
#include <array>

#include "app/ui/kit/system_text.h"
#include "app/ui/kit/widgets.h"
#include "app/ui/panels/panels.h"
#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

constexpr size_t plotted_frames = 72;

std::string rate_text(double rays, double ms) {
    if (rays <= 0 || ms <= 0) return "–";
    const double millions = rays / ms / 1e3;
    if (millions >= 1000) return fmt::format("{:.2f} G", millions / 1000);
    return fmt::format("{:.{}f} M", millions, millions < 100 ? 1 : 0);
}

/// One line of the table of kernels, which has its name, its shape, its time and its rays a second.
void draw_columns(const ImVec2& low, float width, const std::array<std::string, 4>& cells, ImU32 ink, kit::Font font) {
    kit::Styled style;
    style.font(font);
    const std::array<float, 4> right_edges{0, width - px(128), width - px(62), width - px(6)};
    const float room = right_edges[1] - kit::width_of(cells[1]) - px(12);
    kit::draw_text({low.x + px(6), low.y + px(2)}, ink, kit::elided(cells[0], room));
    for (size_t i = 1; i < cells.size(); ++i) {
        kit::draw_text({std::round(low.x + right_edges.at(i) - kit::width_of(cells.at(i))), low.y + px(2)},
                       i == 1 ? color::dim : ink, cells.at(i));
    }
}

/// A row that chooses its kernel when it is clicked. `fraction` is the kernel's part of the time of all kernels, and
/// shows as a bar under it.
void draw_kernel_row(const Ui& ui, const PassTime& time, const PassReport* pass, double fraction) {
    std::string& chosen = ui.workspace.tuning.kernel;
    const std::string name = time.name.empty() ? "All" : time.name;
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 size(kit::item_width_for(1), px(22));
    if (ImGui::InvisibleButton(time.name.empty() ? " " : time.name.c_str(), size)) chosen = time.name;
    kit::mark(name);
    ImDrawList* list = ImGui::GetWindowDrawList();
    const ImVec2 high(low.x + size.x, low.y + size.y);
    const bool is_chosen = chosen == time.name;
    if (is_chosen || ImGui::IsItemHovered())
        list->AddRectFilled(low, high, is_chosen ? color::accent_wash : color::raised, px(3));
    list->AddRectFilled({low.x + px(6), high.y - px(2)},
                        {low.x + px(6) + (size.x - px(12)) * static_cast<float>(fraction), high.y - px(1)},
                        color::accent);
    const std::string ms = time.ms <= 0 ? "–" : time.ms < 1 ? fmt::format("{:.3f} ms", time.ms) : kit::ms_text(time.ms);
    draw_columns(low, size.x, {name, pass != nullptr ? shape_text(pass->group) : "", ms, rate_text(time.rays, time.ms)},
                 color::text, time.name.empty() ? kit::Font::bold : kit::Font::small);
    kit::tooltip(time.name.empty() ? "All the kernels of the frame. Click to set them all at once."
                                   : fmt::format("{}\nClick to set, sweep and explain this kernel.",
                                                 pass != nullptr ? pass->help : name));
}

/// Rounds up to the next of 1, 2, 5, 10, 20 and so on.
double round_above(double value) {
    const double power = std::pow(10, std::floor(std::log10(value)));
    for (const double step : {1, 2, 5}) {
        if (value <= step * power) return step * power;
    }
    return 10 * power;
}

void draw_plot(const FrameHistory& history) {
    const std::deque<FrameHistory::Entry>& entries = history.entries();
    const size_t count = std::min(entries.size(), plotted_frames);
    std::vector<double> times;
    for (size_t age = 0; age < count; ++age) times.push_back(entries[entries.size() - 1 - age].ms);
    // The scale follows the 90th percentile, so that a rare stall, such as a kernel's first launch, runs off the top
    // instead of flattening the other bars.
    const double top = round_above(std::max(1e-3, 1.2 * quantile(times, 0.9)));

    ImGui::Dummy({kit::item_width_for(1), px(96)});
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled(low, high, color::sunken, px(4));
    const float ceiling = low.y + px(22);
    const float floor = high.y - px(6);
    const float step = (high.x - low.x - px(12)) / plotted_frames;
    list->AddRectFilled({low.x + px(6), ceiling}, {high.x - px(6), ceiling + px(1)}, color::line);
    for (size_t age = 0; age < count; ++age) {
        const FrameHistory::Entry& entry = entries[entries.size() - 1 - age];
        const float right = high.x - px(6) - step * static_cast<float>(age);
        const float height = std::max(1.0F, (floor - ceiling) * static_cast<float>(std::min(entry.ms / top, 1.0)));
        list->AddRectFilled({std::round(right - step) + px(1), floor - height}, {std::round(right), floor},
                            entry.full_size ? color::accent : color::faint);
    }
    kit::tooltip("The latest frames, newest on the right. Grey ones were traced at a lower resolution.");
    kit::Styled style;
    style.font(kit::Font::small);
    if (count > 0) list->AddText({low.x + px(6), low.y + px(4)}, color::dim, fmt::format("{:g} ms", top).c_str());
}

}  // namespace

void draw_kernel_times_panel(const Ui& ui) {
    const kit::Scope scope("Kernels");
    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::Dummy({0, px(6)});
    const float width = kit::item_width_for(1);
    draw_columns(ImGui::GetCursorScreenPos(), width, {"KERNEL", "GROUP", "TIME", "RAYS/S"}, color::dim,
                 kit::Font::heading);
    ImGui::Dummy({width, px(20)});
    kit::tooltip(
        "A kernel is a function that the device runs once for each pixel or ray. This is what each took in the last "
        "frame, with the shape of its work-groups, and its rays a second in millions (M) or billions (G).");
    const std::vector<PassTime>& times = ui.status.frame.passes;
    PassTime total;
    for (const PassTime& time : times) {
        total.ms += time.ms;
        total.rays += time.rays;
    }
    // The rows are those of the plan, so they stay put while a frame leaves a kernel out.
    for (const PassReport& pass : ui.status.running) {
        const PassTime* timed = find_named(times, &PassTime::name, pass.name);
        const PassTime time = timed != nullptr ? *timed : PassTime{pass.name};
        draw_kernel_row(ui, time, &pass, total.ms > 0 ? time.ms / total.ms : 0);
    }
    draw_kernel_row(ui, total, nullptr, 0);
    ImGui::Dummy({0, px(4)});
}

void draw_frame_time_panel(const Ui& ui) {
    const kit::Section section("Frame time", "From the first launch until OpenGL holds the picture.");
    draw_plot(ui.history);
    const double median = ui.history.median_ms(plotted_frames);
    kit::value_row(
        "Median",
        median > 0 ? fmt::format("{}  ·  {:.{}f} frames/s", kit::ms_text(median), 1000 / median, median > 100 ? 1 : 0)
                   : "–",
        "Of the full-size frames in the plot. It leaves out the wait for the screen's refresh.");
}

}  // namespace gnomon
