#include "app/ui/kit/fields.h"
#include "app/ui/panels/panels.h"
#include "app/ui/profile/profile_views.h"

namespace gnomon {
namespace {

namespace color = kit::color;

std::string_view help_of(ReasonKind kind) {
    switch (kind) {
        case ReasonKind::none: return "None of the usual faults of a launch costs a twentieth of its time.";
        case ReasonKind::padding: return "A launch holds whole work-groups, so it reaches beyond the picture's edges.";
        case ReasonKind::partial_sub_group:
            return "A GPU runs work-items in sub-groups, also called warps, with one in each lane. A sub-group never "
                   "spans two work-groups.";
        case ReasonKind::occupancy:
            return "How full of sub-groups a compute unit is. While one waits for memory, the unit runs another.";
        case ReasonKind::divergence:
            return "A sub-group's lanes all run the same instruction. Where they take different ways, it runs one way "
                   "after the other, with some lanes switched off. This is called divergence.";
        case ReasonKind::tail:
            return "A launch ends only with its last work-group, however idle the device is by then.";
        case ReasonKind::few_groups: return "A work-group runs on one compute unit, so a few cannot use them all.";
        case ReasonKind::small_groups: return "A CPU runs a work-group as a loop over its items, and sets each one up.";
    }
    return {};
}

void draw_reason(const Reason& reason) {
    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, kit::px(2)});
    const bool is_fault = reason.kind != ReasonKind::none;
    kit::text(title_of(reason.kind), is_fault ? color::text : color::good, kit::Font::bold);
    kit::mark(name_of(reason.kind));
    kit::tooltip(help_of(reason.kind));
    if (is_fault) {
        ImGui::SameLine();
        kit::right_text(fmt::format("{:.0f}% of the time", 100 * reason.share), color::accent, kit::Font::small);
        kit::tooltip("An estimate of what curing this alone would save. The shares overlap, so they do not add up.");
    }
    kit::paragraph(reason.sentence, color::dim, 0, kit::Font::small);
    ImGui::Dummy({0, kit::px(4)});
}

void draw_measuring_buttons(ProfileTab& tab) {
    const float width = kit::item_width_for(3);
    if (kit::button("Measure",
                    "Time each work-group, and count the active lanes, in frames of their own. It measures again "
                    "whenever the picture changes, and costs nothing while it is off.",
                    width, tab.measures)) {
        tab.measures = !tab.measures;
        tab.map = ProfileMap::none;
        tab.timeline_shown = false;
    }
    ImGui::SameLine();
    if (kit::button("Timeline", "Show when each work-group ran, and on which compute unit.", width,
                    tab.timeline_shown)) {
        tab.timeline_shown = !tab.timeline_shown;
        tab.measures = true;
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(!tab.measures);
    if (kit::button("Again", "Measure once more, as after another program has used the device.", width)) ++tab.repeats;
    ImGui::EndDisabled();
}

void draw_overlay_row(const Ui& ui) {
    struct MapButton {
        ProfileMap map;
        std::string_view label;
        std::string_view help;
    };
    constexpr std::array<MapButton, 3> buttons{{
        {ProfileMap::time, "Time", "Colour each of the kernel's work-groups by how long it took."},
        {ProfileMap::steps, "Steps",
         "Colour each of its work-items by how often it went round a loop, such as a ray's through the tree."},
        {ProfileMap::imbalance, "Imbalance",
         "Colour each of its work-groups by how far its items' mean steps fall short of the most. On a GPU, lanes with "
         "fewer steps wait for the others."},
    }};
    const kit::Scope scope("Overlay");
    ProfileTab& tab = ui.workspace.profile;
    const PassReport* pass = ui.shown_pass(ui.status.running);
    const bool is_queue = pass != nullptr && !pass->per_pixel;
    const std::string_view no_place = "This kernel works through a queue, so its groups have no place in the picture.";
    ImGui::BeginDisabled(is_queue);
    const float width = std::floor(kit::item_width_for(4) - kit::px(6));
    bool& grid = ui.workspace.tuning.grid_shown;
    if (kit::button("Grid", is_queue ? no_place : "Outline the kernel's work-groups.", width, grid)) grid = !grid;
    for (const auto& [map, label, help] : buttons) {
        ImGui::SameLine();
        if (!kit::button(label, is_queue ? no_place : help,
                         map == ProfileMap::imbalance ? kit::item_width_for(1) : width, tab.map == map))
            continue;
        tab.map = tab.map == map ? ProfileMap::none : map;
        tab.measures = true;
    }
    ImGui::EndDisabled();
}

void draw_measured_figures(const LaunchProfile& profile, uint32_t lanes) {
    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, kit::px(4)});
    if (profile.has_clock) {
        kit::value_row(
            "Span", fmt::format("{} of {}", time_text(profile, profile.span()), time_text(profile, profile.launch_ms)),
            "From the first group's start to the last one's end by the device's own clock, against the time "
            "that the driver gives for the same launch.");
    } else {
        kit::paragraph("This device has no clock for kernels, so steps stand in for times.", color::dim, 0,
                       kit::Font::small);
    }
    if (profile.was_interrupted)
        kit::paragraph("Other programs interrupted some groups, which look slower than they are.", color::dim, 0,
                       kit::Font::small);
    if (profile.active_lanes) {
        kit::value_row("Active lanes", fmt::format("{:.1f} of {}", *profile.active_lanes * lanes, lanes),
                       profile.counts_instructions
                           ? "How many of a sub-group's lanes take part in the average instruction."
                           : "Estimated from the steps: a sub-group takes as many as its slowest lane.");
    }
}

}  // namespace

void draw_profile_panel(const Ui& ui) {
    const PassReport* pass = ui.shown_pass(ui.status.running);
    if (pass == nullptr) return;
    const kit::Section section("Why", "What keeps this launch of the kernel from being faster, the costliest first.");
    ProfileTab& tab = ui.workspace.profile;
    draw_measuring_buttons(tab);
    draw_overlay_row(ui);

    const LaunchProfile* profile = shown_profile(ui);
    if (profile != nullptr && profile->kernel != pass->name) profile = nullptr;
    const std::string_view state = profile != nullptr ? "measured" : tab.measures ? "measuring…" : "not measured";
    const bool has_failed = tab.measures && ui.status.profile && !ui.status.profile->error.empty();
    kit::text(kit::elided(fmt::format("{} in {}, {}", pass->name, shape_text(pass->group),
                                      has_failed && profile == nullptr ? "not measured" : state),
                          ImGui::GetContentRegionAvail().x),
              color::faint, kit::Font::small);
    if (has_failed) kit::paragraph(ui.status.profile->error, color::accent, 0, kit::Font::small);
    for (const Reason& reason : profile != nullptr ? ui.status.profile->reasons : reasons_for(*pass, ui.device()))
        draw_reason(reason);
    if (profile != nullptr) draw_measured_figures(*profile, sub_group_lanes(pass->limits, ui.device()));
}

}  // namespace gnomon
