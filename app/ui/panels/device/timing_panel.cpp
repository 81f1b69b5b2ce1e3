#include <algorithm>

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

std::string help_for(const std::string& kernel, const std::vector<PassReport>& passes) {
    for (const PassReport& pass : passes) {
        if (pass.name != kernel) continue;
        if (pass.plan.refusal) return pass.help;
        return fmt::format("{}\nIt runs in groups of {}×{}.", pass.help, pass.group.width, pass.group.height);
    }
    return {};
}

/// `fraction` is the kernel's part of the time of all kernels, and shows as a bar under its name.
void draw_row(const PassTime& pass, std::string_view help, double fraction, kit::Font font) {
    ImGui::TableNextColumn();
    const float room = ImGui::GetContentRegionAvail().x;
    kit::text(kit::elided(pass.name, room), color::text, font);
    const ImVec2 start(ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + px(1));
    if (fraction > 0) {
        ImDrawList* list = ImGui::GetWindowDrawList();
        list->AddRectFilled(start, {start.x + room, start.y + px(2)}, color::field);
        list->AddRectFilled(start, {start.x + room * static_cast<float>(fraction), start.y + px(2)}, color::accent);
    }
    kit::tooltip(help);
    ImGui::TableNextColumn();
    kit::right_text(kit::ms_text(pass.ms), color::text, font);
    kit::tooltip("On the device, in the last frame.");
    ImGui::TableNextColumn();
    kit::right_text(rate_text(pass.rays, pass.ms), color::text, font);
    kit::tooltip("Rays a second: M for millions, G for billions.");
}

void draw_kernels(const ViewStatus& status) {
    const kit::Section section("Kernels", "What each kernel of the last frame took on the device.");
    kit::Styled style;
    style.set(ImGuiStyleVar_CellPadding, {0, px(3)});
    if (!ImGui::BeginTable("kernels", 3)) return;
    ImGui::TableSetupColumn("kernel", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("time", ImGuiTableColumnFlags_WidthFixed, px(80));
    ImGui::TableSetupColumn("rate", ImGuiTableColumnFlags_WidthFixed, px(76));
    ImGui::TableNextColumn();
    kit::text("Name", color::dim, kit::Font::small);
    for (const char* heading : {"Time", "Rays/s"}) {
        ImGui::TableNextColumn();
        kit::right_text(heading, color::dim, kit::Font::small);
    }
    PassTime total{"All"};
    for (const PassTime& pass : status.frame.passes) {
        total.ms += pass.ms;
        total.rays += pass.rays;
    }
    for (const PassTime& pass : status.frame.passes) {
        draw_row(pass, help_for(pass.name, status.passes), total.ms > 0 ? pass.ms / total.ms : 0, kit::Font::body);
    }
    draw_row(total, "Every ray of the frame, over the time of all its kernels.", 0, kit::Font::bold);
    ImGui::EndTable();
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

void draw_timing_panel(const Ui& ui) {
    draw_kernels(ui.status);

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
