#include "app/ui/kit/drawing.h"
#include "app/ui/kit/texture.h"
#include "app/ui/profile/profile_views.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

constexpr float busy_graph_height = 32;
constexpr ImU32 plot_color = color::rgb(0x060607);

/// Where the bars lie in the window.
struct TimelinePlot {
    ImVec2 low;
    ImVec2 high;
    Size size;

    float x_at(double share) const { return std::round(low.x + static_cast<float>(share) * (high.x - low.x)); }
};

void draw_timeline_heading(const Ui& ui, const LaunchProfile* profile) {
    ProfileTab& tab = ui.workspace.profile;
    kit::text("Timeline", color::text, kit::Font::small);
    kit::tooltip(
        "Each bar is a work-group, coloured by its time, in the row of the compute unit that ran it. Where a GPU's "
        "unit runs many at once, the longest shows. Point at a bar to find its pixels, or at the picture to find "
        "their bar.");
    if (profile == nullptr) return;
    std::string words = fmt::format("{}: {} groups of {}", profile->kernel, kit::count_text(profile->groups.size()),
                                    shape_text(profile->group));
    if (profile->launches.size() > 1) words += fmt::format(" in {} launches", profile->launches.size());
    if (!profile->has_clock) words += ". The device has no clock, so this follows from their steps";
    const bool is_on_bar = tab.hovered && *tab.hovered < profile->groups.size();
    if (is_on_bar) words = group_text(*profile, profile->groups[*tab.hovered]);
    ImGui::SameLine();
    kit::text(kit::elided(words, ImGui::GetContentRegionAvail().x), is_on_bar ? color::text : color::dim,
              kit::Font::small);
}

void draw_timeline_axes(const LaunchProfile& profile, const TimelinePlot& plot) {
    ImDrawList* list = ImGui::GetWindowDrawList();
    const int ticks = plot.size.width > px(420) ? 4 : 1;
    for (int i = 0; i <= ticks; ++i) {
        const double share = static_cast<double>(i) / ticks;
        const std::string label = i == 0 ? "0" : time_text(profile, share * profile.span());
        const float x = std::min(plot.x_at(share), plot.high.x - 1);
        const float width = kit::width_of(label);
        list->AddRectFilled({x, plot.high.y}, {x + 1, plot.high.y + px(3)}, color::faint);
        const float left = std::round(std::max(std::min(x - width / 2, plot.high.x - width), plot.low.x));
        list->AddText({left, plot.high.y + px(3)}, color::dim, label.c_str());
    }
    const auto label_unit = [&](uint32_t unit, float y) {
        const std::string label = fmt::format("Unit {}", unit);
        list->AddText({plot.low.x - px(6) - kit::width_of(label), y}, color::dim, label.c_str());
    };
    label_unit(1, plot.low.y);
    if (profile.units > 1) label_unit(profile.units, plot.high.y - ImGui::GetFontSize());
}

/// A graph of how full the device is, in a row of its own above the bars.
void draw_busy_graph(const LaunchProfile& profile, const std::vector<float>& busy, const TimelinePlot& plot,
                     bool has_tail) {
    ImDrawList* list = ImGui::GetWindowDrawList();
    const float floor = plot.low.y - px(4);
    const float height = px(busy_graph_height) - px(4);
    list->AddRectFilled({plot.low.x, floor - height}, {plot.high.x, floor}, plot_color);
    auto launch = profile.launches.begin();
    for (size_t x = 0; x < busy.size(); ++x) {
        const float time = (static_cast<float>(x) + 0.5F) / static_cast<float>(busy.size()) * profile.span();
        while (launch->end < time && launch + 1 != profile.launches.end()) ++launch;
        const float left = plot.low.x + static_cast<float>(x);
        list->AddRectFilled({left, floor - std::ceil(height * std::min(busy[x], 1.0F))}, {left + 1, floor},
                            has_tail && time > launch->tail_start ? tail_ink() : color::faint);
    }
    list->AddText({plot.low.x - px(6) - kit::width_of("Busy"), std::round(floor - (height + ImGui::GetFontSize()) / 2)},
                  color::dim, "Busy");
}

/// Tints each launch's tail behind the bars.
void draw_tails(const LaunchProfile& profile, const TimelinePlot& plot) {
    ImDrawList* list = ImGui::GetWindowDrawList();
    for (const LaunchSpan& launch : profile.launches) {
        const float left = plot.x_at(launch.tail_start / profile.span());
        const float right = plot.x_at(launch.end / profile.span());
        list->AddRectFilled({left, plot.low.y}, {right, plot.high.y}, kit::faded(tail_ink(), 0.08F));
    }
}

void link_hovered_bar(ProfileTab& tab, const LaunchProfile& profile, const TimelinePlot& plot) {
    if (ImGui::IsItemHovered()) {
        const TimelineImage& image = tab.drawn_timeline.image;
        const auto x = static_cast<uint32_t>(ImGui::GetMousePos().x - plot.low.x);
        const auto y = static_cast<uint32_t>(ImGui::GetMousePos().y - plot.low.y);
        // A bar may be one pixel high, so the rows next to the pointer count too.
        for (const uint32_t row : {y - 2, y + 2, y - 1, y + 1, y}) {
            if (x >= image.size.width || row >= image.size.height) continue;
            const uint32_t group = image.groups[size_t{row} * image.size.width + x];
            if (group != TimelineImage::no_group) tab.hovered_bar = group;
        }
    }
    if (!tab.hovered || *tab.hovered >= profile.groups.size()) return;
    const Tile bar = bar_of(profile, profile.groups[*tab.hovered], plot.size);
    const dvec2 low = dvec2(plot.low.x + bar.x, plot.low.y + bar.y) - 2.0;
    const dvec2 high = low + dvec2(bar.size.width, bar.size.height) + 4.0;
    ImGui::GetWindowDrawList()->AddRect(kit::point_of(low - 2.0), kit::point_of(high + 2.0), color::sunken, 0, 0, 2.0F);
    ImGui::GetWindowDrawList()->AddRect(kit::point_of(low), kit::point_of(high), color::text, 0, 0, 2.0F);
}

}  // namespace

void draw_group_timeline(const Ui& ui) {
    const kit::Scope scope("Groups");
    kit::Styled style;
    style.font(kit::Font::small);
    const LaunchProfile* profile = shown_profile(ui);
    draw_timeline_heading(ui, profile);

    style.set(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(busy_graph_height)});
    kit::tooltip("The share of the device's room for work-groups that is in use. A launch's tail is marked in blue.");
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float labels = kit::width_of("Unit 000") + px(6);
    const Size size{static_cast<uint32_t>(std::max(room.x - labels, 1.0F)),
                    static_cast<uint32_t>(std::max(room.y - ImGui::GetFontSize() - px(3), 1.0F))};
    ImGui::SetCursorPosX(std::round(ImGui::GetCursorPosX() + labels));
    ImGui::Dummy(kit::extent_of(size));
    kit::mark("Bars");
    const TimelinePlot plot{ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), size};
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled(plot.low, plot.high, plot_color);
    if (profile == nullptr) {
        const std::string words = ui.status.profile ? ui.status.profile->error : "Measuring…";
        return kit::tag({(plot.low.x + plot.high.x) / 2, (plot.low.y + plot.high.y) / 2}, {0.5F, 0.5F},
                        kit::elided(words, room.x - labels), color::dim);
    }

    const bool has_tail = ui.status.profile->has(ReasonKind::tail);
    auto& drawn = ui.workspace.profile.drawn_timeline;
    if (drawn.takes(ui.status.profile, size)) {
        drawn.image = timeline_image(*profile, size, has_tail);
        kit::upload_texture(drawn.texture, size, drawn.image.colors.data());
    }
    if (has_tail) draw_tails(*profile, plot);
    list->AddImage(kit::texture_id(drawn.texture), plot.low, plot.high);
    draw_busy_graph(*profile, drawn.image.busy, plot, has_tail);
    draw_timeline_axes(*profile, plot);
    link_hovered_bar(ui.workspace.profile, *profile, plot);
}

}  // namespace gnomon
