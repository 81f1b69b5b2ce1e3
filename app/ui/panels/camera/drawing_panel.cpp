#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"
#include "app/ui/state/actions.h"
#include "app/viewport/camera_controls.h"
#include "engine/render/device/frame_setup.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

void draw_plane(const Ui& ui) {
    Section plane = ui.settings.camera.section;
    const dvec3 normal = glm::normalize(plane.normal);
    static const std::vector<kit::Option> ways = {{"X", "Cut across X."},
                                                  {"Y", "Cut across Y."},
                                                  {"Z", "Cut across Z."},
                                                  {"View", "Cut across the line of sight."},
                                                  {"Flip", "Keep the other side."}};
    size_t axis = 0;
    while (axis < 3 && std::abs(normal[static_cast<int>(axis)]) != 1) ++axis;
    const std::optional<size_t> picked =
        kit::buttons_row("Across", ways, axis < 3 ? axis : ways.size(), "The plane's normal.");
    const dvec3 back = -axes_of(ui.settings.camera).forward;
    if (picked && *picked < 3) {
        const auto index = static_cast<int>(*picked);
        plane = {ui.bounds.center()};
        plane.normal[index] = back[index] < 0 ? -1 : 1;
    }
    if (picked == 3U) plane = {ui.settings.camera.target, back};
    if (picked == 4U) plane.normal = dvec3(0) - plane.normal;

    const dvec3 along = axis < 3 ? glm::abs(normal) : normal;
    const double before = glm::dot(plane.point, along);
    if (double place = before; kit::number_row("At", place, size_of(ui.bounds), "Or drag its handle in the picture."))
        plane.point += (place - before) * along;
    kit::unit_mark(ui.unit());
    set_section(ui, plane);
}

void draw_lengths(const std::vector<dvec3>& ends, const Ui& ui) {
    if (ends.size() < 2) return kit::paragraph(ends.empty() ? "Click the first point." : "Click the second point.");
    const dvec3 span = glm::abs(ends[1] - ends[0]);
    kit::value_row("Distance", ui.length_text(glm::length(span)), "Between the two points.");
    // A side far below the distance's last digit is rounding error, and shows as 0.
    const dvec3 sides = span * glm::step(1e-5 * glm::length(span), span);
    kit::value_row("Along X, Y, Z",
                   fmt::format("{},  {},  {}", decimal_text(sides.x), decimal_text(sides.y), ui.length_text(sides.z)),
                   "The sides of the box that the two points span.");
}

}  // namespace

void draw_drawing_panel(const Ui& ui) {
    const kit::Section section("Drawing", "Sections and measurements.");
    if (bool cuts = ui.settings.camera.section.cuts();
        kit::switch_row("Section", cuts, "Look past a plane. What is cut away still casts shadows (X)."))
        toggle_section(ui);
    if (ui.settings.camera.section.cuts()) draw_plane(ui);
    if (bool measures = ui.workspace.tape.has_value();
        kit::switch_row("Measure", measures, "Click two points. Near a triangle's corner they snap to it (M)."))
        toggle_tape(ui);
    if (ui.workspace.tape) draw_lengths(*ui.workspace.tape, ui);
    if (double north = ui.settings.north; placed_sun(ui.settings) == nullptr) {
        kit::slider_row("North", north, {-180, 180, "%.1f°"},
                        "Clockwise, seen from above, from the world's forward. A plan has it at the top.");
        ui.set(&Settings::north, north);
    }
}

}  // namespace gnomon
