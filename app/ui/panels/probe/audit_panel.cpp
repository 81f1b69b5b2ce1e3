#include <algorithm>

#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

/// By `ShadowFault`.
constexpr std::array<std::string_view, 6> fault_titles{"Lamp shut in",   "Doubled faces", "Flipped faces",
                                                       "Smoothed edges", "Gap",           "Stray object"};

bool is_mended(const AuditFinding& finding, const Scene& scene) {
    return finding.mend && std::ranges::all_of(finding.mended_objects, [&](uint32_t index) {
               const Object& object = scene.objects[index];
               return object.hidden || (finding.mend == Mend::no_shadow && !object.casts_shadow);
           });
}

void draw_audit_state(const Ui& ui) {
    const AuditTab& tab = ui.workspace.audit;
    const float button_width = px(96);
    const float right = ImGui::GetCursorPosX() + kit::item_width_for(1);
    if (tab.progress) {
        ImGui::ProgressBar(static_cast<float>(*tab.progress),
                           {kit::item_width_for(1) - button_width - px(8), ImGui::GetFrameHeight()});
    } else {
        const size_t count = tab.report ? tab.report->findings.size() : 0;
        ImGui::AlignTextToFramePadding();
        if (count > 0) kit::text(fmt::format("{} fault{} found", count, count == 1 ? "" : "s"), color::error);
        if (count == 0) kit::text(tab.report ? "No fault found" : "Not audited", tab.report ? color::good : color::dim);
    }
    ImGui::SameLine();
    ImGui::SetCursorPosX(right - button_width);
    if (tab.progress) {
        if (kit::button("Stop", "Keep the last list, if there is one.", button_width)) ui.emit(Action::stop_audit);
    } else if (kit::button("Audit again", "With the objects and the lights as they are now.", button_width,
                           tab.is_stale)) {
        ui.emit(Action::audit);
    }
}

/// Glides to the fault, pins the probe on it and outlines it.
void show_finding(const Ui& ui, size_t index) {
    AuditTab& tab = ui.workspace.audit;
    tab.selected = index;
    const AuditFinding& finding = tab.report->findings[index];
    ui.emit(GlideTo{finding.view});
    // The middle pixel of a picture with odd sides is exactly on the camera's axis.
    const Size picture{ui.picture.width | 1U, ui.picture.height | 1U};
    ui.workspace.probe.replay.reset();
    ui.workspace.probe.pin = Pin{{finding.view.eye, finding.spot, finding.view.up},
                                 picture,
                                 {picture.width / 2, picture.height / 2},
                                 {tab.report, &finding}};
}

void draw_finding_list(const Ui& ui, std::span<const AuditFinding> findings) {
    const size_t selected = ui.workspace.audit.selected;
    kit::scrolling_list(findings.size(), 9, std::min(selected, findings.size()), [&](size_t index) {
        const AuditFinding& finding = findings[index];
        const bool is_done = is_mended(finding, ui.scene);
        const std::string_view kind = is_done ? "mended" : fault_titles.at(static_cast<size_t>(finding.kind));
        const float width = kit::item_width_for(1);
        const std::string name =
            kit::elided(ui.scene.objects[finding.objects.front()].name, width - kit::width_of(kind) - px(44));
        if (kit::list_item("Show", name, index == selected, width, px(18))) show_finding(ui, index);
        kit::bullet(is_done ? color::good : finding.light_share > 1e-3 ? color::error : color::accent);
        kit::suffix(kind, is_done ? color::good : color::dim);
        kit::tooltip(finding.problem, true);
    });
}

void draw_mend_button(const Ui& ui, const AuditFinding& finding) {
    const bool hides = finding.mend == Mend::hide;
    const bool is_done = is_mended(finding, ui.scene);
    const kit::Option option = is_done ? kit::Option{"Restore", "Take the mend back."}
                               : hides
                                   ? kit::Option{"Hide", "Take it out of the scene. This can be undone."}
                                   : kit::Option{"No shadow", "Keep it, but let light through. This can be undone."};
    if (!kit::button(option.label, option.help, kit::item_width_for(2), !is_done)) return;
    Selection objects;
    objects.set(finding.mended_objects);
    ui.edit_objects(objects, [&](Object& object) {
        object.hidden = hides && !is_done;
        if (!hides) object.casts_shadow = is_done;
    });
}

/// Shortens the objects' names, which in a building are longer than a line, and quotes them so that ImGui does not wrap
/// after the mark.
std::string problem_text(const AuditFinding& finding, const Scene& scene) {
    std::string text = finding.problem;
    for (const uint32_t object : std::span(finding.objects).first(std::min<size_t>(finding.objects.size(), 2))) {
        const std::string& name = scene.objects[object].name;
        if (const size_t at = text.find('"' + name + '"'); at != std::string::npos)
            text.replace(at, name.size() + 2, "“" + kit::elided(name, 0.85F * kit::item_width_for(1)) + "”");
    }
    return text;
}

void draw_finding(const Ui& ui, const AuditFinding& finding) {
    const kit::Scope scope("Finding");
    kit::heading(fault_titles.at(static_cast<size_t>(finding.kind)), "What is wrong, and how to mend it in the model.");
    kit::paragraph(problem_text(finding, ui.scene), color::text);
    kit::paragraph(finding.advice, color::text);
    kit::paragraph(fmt::format("It changes {}.", finding.share_text()));
    ImGui::Spacing();
    if (finding.mend) {
        draw_mend_button(ui, finding);
        ImGui::SameLine();
    }
    if (kit::button("Select", "Select its objects, on the Objects tab.", kit::item_width_for(1))) {
        ui.workspace.selection.set(finding.objects);
        ui.workspace.tab = "Objects";
    }
}

}  // namespace

void draw_audit_panel(const Ui& ui) {
    AuditTab& tab = ui.workspace.audit;
    if (!std::exchange(tab.was_started, true)) ui.emit(Action::audit);
    {
        const kit::Section section("Audit", "The faults of the model that spoil its shadows, the worst first.");
        draw_audit_state(ui);
        if (!tab.report) return;
        if (!tab.report->note.empty()) kit::paragraph(tab.report->note);
        draw_finding_list(ui, tab.report->findings);
    }
    const std::vector<AuditFinding>& findings = tab.report->findings;
    if (tab.selected < findings.size()) {
        draw_finding(ui, findings[tab.selected]);
    } else if (!findings.empty()) {
        kit::paragraph("Click a fault to go there.");
    }
    ImGui::Spacing();
    if (tab.is_stale) kit::paragraph("The scene has changed since this audit.");
}

}  // namespace gnomon
