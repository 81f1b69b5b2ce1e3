#include <algorithm>
#include <array>

#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"
#include "app/viewport/camera_controls.h"
#include "engine/scene/calendar.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

/// A verdict has the same colour as its shadow ray in the picture.
ImU32 packed_color(Verdict verdict) {
    if (verdict == Verdict::lit) return color::good;
    return verdict == Verdict::blocked ? color::error : color::cool;
}

/// Prints to a precision of about a ten-thousandth of `extent`, however far from the origin the vector lies.
std::string vector_text(const dvec3& vector, double extent) {
    const int decimals = static_cast<int>(std::clamp(4 - std::floor(std::log10(extent)), 0.0, 12.0));
    // Rounding first and then adding 0 avoids "-0.000".
    const dvec3 shown = glm::round(vector * std::pow(10.0, decimals)) / std::pow(10.0, decimals) + 0.0;
    return fmt::format("{1:.{0}f},  {2:.{0}f},  {3:.{0}f}", decimals, shown.x, shown.y, shown.z);
}

void draw_hit(const SurfaceHit& surface_hit, const Ui& ui) {
    kit::value_row("Object", surface_hit.name, "Its name in the file.");
    if (surface_hit.triangle) {
        std::string help = "Counted from 0, in the file's order. Its corners:";
        for (const dvec3& corner : surface_hit.corners.value_or(std::array<dvec3, 3>{})) {
            help += '\n' + vector_text(corner, size_of(ui.bounds));
        }
        kit::value_row("Triangle", std::to_string(*surface_hit.triangle), help);
    }
    if (!surface_hit.material.empty()) kit::value_row("Material", surface_hit.material, "Its name in the file.");
    kit::value_row("Position", vector_text(surface_hit.position, size_of(ui.bounds)), "In the file's coordinates.");
    kit::unit_mark(ui.unit());
    kit::value_row("Distance", ui.length_text(surface_hit.distance, 5), "Along the ray, from its start.");
}

void draw_confirmation(bool agrees, std::string_view otherwise) {
    kit::value_row("Exhaustive", agrees ? "agrees" : otherwise,
                   "A second tracer tests the same ray against every primitive, with no tree.",
                   agrees ? color::text : color::error);
}

void draw_verdicts(const Probe& probe, const Ui& ui) {
    const kit::Section section("Verdict", "Whether each light's middle reaches the pinned point.");
    if (probe.lights.empty()) kit::paragraph("There are no lights, so only the sky shines.");
    const ProbedLight* light = ui.probe().light(ui.settings.light);
    const size_t all = ui.settings.lighting.lights.size();
    const bool lists_some = has_many_lamps(ui.settings.lighting);
    if (lists_some) kit::paragraph(fmt::format("Of {} lights, these could give the most here.", all));
    const size_t current = light != nullptr ? static_cast<size_t>(light - probe.lights.data()) : 0;
    // The selected light may be last in a shortened list, and must not scroll the strongest lights out of sight.
    kit::scrolling_list(probe.lights.size(), lists_some ? 6 : 3, lists_some ? 0 : current, [&](size_t i) {
        const size_t index = probe.lights[i].index;
        const Verdict verdict = probe.lights[i].verdict;
        const float width = kit::item_width_for(1);
        const std::string name =
            kit::elided(light_name(ui.settings, index), width - kit::width_of(probe.lights[i].label) - px(44));
        if (kit::list_item("Select", name, index == ui.settings.light, width, px(18))) ui.set(&Settings::light, index);
        kit::bullet(packed_color(verdict));
        kit::suffix(probe.lights[i].label, packed_color(verdict));
        kit::tooltip(probe.lights[i].explanation);
    });
    if (light == nullptr || ui.settings.light >= all) return;
    ImGui::Spacing();
    if (lists_some) kit::text(light_name(ui.settings, light->index), color::text, kit::Font::bold);
    kit::paragraph(light->explanation, color::text);
    ImGui::Spacing();
    if (const std::optional<SunPlace>& place = ui.settings.lighting.lights.at(ui.settings.light).place)
        kit::paragraph(moment_text(*place));
    for (size_t i = 0; i < light->crossings.size(); ++i) {
        const Crossing& crossing = light->crossings[i];
        const vec3 taken = 100.0F * (1.0F - crossing.transmittance);
        kit::value_row(fmt::format("Crossing {}", i + 1),
                       fmt::format("−{:.0f}%  {}", (taken.r + taken.g + taken.b) / 3, crossing.surface.name),
                       fmt::format("{} takes {:.0f}% of the red, {:.0f}% of the green and {:.0f}% of the blue.",
                                   crossing.surface.material, taken.r, taken.g, taken.b));
    }
    kit::value_row("Light seen", fmt::format("{:.0f}%", 100 * light->visible_fraction),
                   "Of the whole light, from many rays. In a penumbra it is neither none nor all.");
    kit::value_row(
        "Ray offset", fmt::format("{}{}", ui.length_text(light->offset, 3), ui.settings.fixed_bias ? ", fixed" : ""),
        fmt::format(
            "From the surface to the shadow ray's start. The ray's direction is {}, and the light is {}.",
            vector_text(light->ray.direction, 10),
            std::isfinite(light->ray.length) ? ui.length_text(light->ray.length, 5) + " away" : "endlessly far"));
    draw_confirmation(light->exhaustive_verdict == light->verdict,
                      fmt::format("says {}", name_of(light->exhaustive_verdict)));
}

/// The bounds of the blocker and the shadowed point. If an object shadows itself, only the blocking triangle is taken,
/// since framing the whole object would show nothing new.
Bounds bounds_to_frame(const SurfaceHit& blocker, const SurfaceHit& hit, const Scene& scene) {
    Bounds bounds;
    bounds.grow(hit.position);
    bounds.grow(blocker.position);
    if (blocker.object == hit.object && blocker.corners) {
        for (const dvec3& corner : *blocker.corners) bounds.grow(corner);
    } else if (blocker.object) {
        bounds.grow(bounds_of(scene.objects.at(*blocker.object)));
    }
    return bounds;
}

void draw_blocker(const SurfaceHit& blocker, const SurfaceHit& hit, const Ui& ui) {
    const kit::Section section("Blocker", "The first thing that the shadow ray meets.");
    draw_hit(blocker, ui);
    if (!blocker.object) return;
    ImGui::Spacing();
    const std::vector<kit::Option> actions = {{"Frame", "Move until it and its shadow fill the picture."},
                                              {"Tint", "Colour it in the shaded view."},
                                              {"Hide", "Take it out of the scene. This can be undone."},
                                              {"No shadow", "Keep it, but let light through. This can be undone."}};
    const std::optional<size_t> picked = kit::button_strip(actions, ui.workspace.tints_blocker ? 1 : actions.size());
    if (picked == 0U) ui.emit(FrameBounds{bounds_to_frame(blocker, hit, ui.scene)});
    if (picked == 1U) ui.workspace.tints_blocker = !ui.workspace.tints_blocker;
    if (picked >= 2U) ui.show_object(*blocker.object, picked != 2U, picked == 2U);
}

void draw_sky(const Probe& probe) {
    const kit::Section section("Sky", "How much of the environment reaches the pinned point.");
    for (const ProbedLight& sun : probe.panorama_suns)
        kit::paragraph(fmt::format("{}: {}. {}", sun.name, sun.label, sun.explanation), color::text);
    kit::paragraph(probe.sky.explanation, color::text);
    kit::value_row("Sky seen", fmt::format("{:.0f}%", 100 * probe.sky.visible_fraction),
                   "As in the sky view: 100% on an open roof, and 50% on an open wall.");
}

void draw_surface(const Probe& probe, const Ui& ui) {
    const kit::Section section("Surface", "What the pixel's ray hits.");
    if (probe.hit) {
        draw_hit(*probe.hit, ui);
        kit::value_row("Flat normal", vector_text(probe.geometric_normal, 10), "The geometric one, on the eye's side.");
        kit::value_row("Shading", vector_text(probe.shading_normal, 10),
                       "The normal that shading uses, on the eye's side.");
        kit::value_row("Side", probe.back_face ? "back" : "front", "A triangle's front runs counter-clockwise.");
        if (const std::optional<DoubledFace>& doubled = probe.doubled_face)
            kit::value_row("Doubled by", doubled->twin.name, doubled->explanation, color::error);
    } else {
        kit::paragraph("The ray hits nothing, so the pixel shows the sky.", color::text);
    }
    draw_confirmation(probe.exhaustive_agrees, "finds another hit");
}

void draw_pin(const Pin& pin, const Ui& ui) {
    const kit::Scope scope("Pin");
    ImGui::Dummy({0, px(4)});
    const float room = kit::item_width_for(1);
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    kit::text(fmt::format("Pixel {}, {}", pin.pixel.x, pin.pixel.y), color::text, kit::Font::bold);
    kit::tooltip(fmt::format("Of the {} picture, as it was when it was clicked.", shape_text(pin.picture)));
    ImGui::SameLine(left + room - px(148));
    if (kit::button("Go back", "Return to the camera that it was pinned with.", px(76))) ui.emit(GlideTo{pin.camera});
    ImGui::SameLine();
    if (kit::button("Unpin", "Let the pixel go (Esc).", kit::item_width_for(1))) ui.workspace.probe.pin.reset();
}

void draw_probe_invitation(const Ui& ui) {
    const kit::Section section("Probe", "Why a pixel is lit or dark, or what your kernel did there.");
    const std::optional<Pin>& pin = ui.workspace.probe.pin;
    const bool is_tracing = pin && *pin != ui.probe().pin && ui.status.route;
    const std::string_view invitation = is_users(ui.settings.view)
                                            ? "Click a pixel of the picture to list what its work-item sees and does."
                                            : "Click a pixel of the picture to learn why it is lit or dark.";
    kit::paragraph(is_tracing ? "Tracing the rays of that pixel…" : invitation, color::text);
    kit::paragraph("Its rays are drawn in the scene, and stay there while you orbit around them.");
}

}  // namespace

void draw_probe_panel(const Ui& ui) {
    const ProbeResult& probe = ui.probe();
    if (!probe.found && !probe.trace) {
        draw_probe_invitation(ui);
        return draw_edits_panel(ui);
    }
    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, px(3)});
    draw_pin(probe.pin, ui);
    if (probe.trace) return draw_work_item_panel(ui, *probe.trace);
    const Probe& found = *probe.found;
    draw_path_panel(ui);
    if (found.hit) {
        draw_verdicts(found, ui);
        if (const SurfaceHit* blocker = probe.blocker(ui.settings.light)) draw_blocker(*blocker, *found.hit, ui);
    }
    draw_edits_panel(ui);
    draw_traversal_panel(ui);
    if (found.hit) draw_sky(found);
    draw_surface(found, ui);
}

}  // namespace gnomon
