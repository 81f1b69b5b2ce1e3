#include <fmt/format.h>

#include "app/ui/kit/drawing.h"
#include "app/ui/kit/landmarks.h"
#include "app/ui/kit/theme.h"
#include "app/ui/overlays/overlays.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

void draw_axis(dvec3& position, int axis, const Projection& projection) {
    constexpr std::array<ImU32, 3> inks = {color::error, color::good, color::cool};
    const double pixel = projection.pixel_at(projection.depth_of(position));
    dvec3 step(0);
    step[axis] = pixel;
    const dvec2 start = projection.place_of(position);
    const dvec2 slope = projection.place_of(position + step) - start;
    // Along an axis that points at the eye, the smallest drag would throw the point far away.
    if (glm::length(slope) < 0.25) return;
    const dvec2 heading = glm::normalize(slope);
    const dvec2 tip = start + heading * double{px(46)};
    const std::string name(1, static_cast<char>('X' + axis));
    const kit::Grip grip = kit::grip(name, tip, {px(16), px(16)}, fmt::format("Drag along {}.", name));
    const ImU32 ink = grip.hot ? color::text : inks.at(axis);
    kit::line(start + heading * double{px(12)}, tip, ink, 2);
    kit::dot(tip, 4, ink);
    if (!grip.dragged_to) return;
    const dvec3 moved = position + step * (glm::dot(*grip.dragged_to - tip, heading) / glm::length(slope));
    if (projection.place_within(moved)) position = moved;
}

}  // namespace

void draw_axes(dvec3& position, const Projection& projection) {
    for (int axis = 0; axis < 3; ++axis) draw_axis(position, axis, projection);
}

void draw_selection(const Ui& ui) {
    if (!ui.workspace.selected) return;
    const Object& object = ui.scene.objects.at(*ui.workspace.selected);
    const Bounds bounds = bounds_of(object);
    if (bounds.empty()) return;
    const Projection projection(ui.settings.camera, ui.picture);
    std::vector<Stroke> edges;
    add_box(bounds, Ink::box, false, edges);
    for (const Stroke& edge : edges) {
        draw_path(projection, std::array{edge.segment.from, edge.segment.to}, kit::faded(color::accent, 0.7F));
    }

    dvec3 middle = bounds.center();
    const std::optional<dvec2> place = projection.place_within(middle);
    if (!place) return;
    const kit::Scope scope("Object");
    const kit::Grip grip = kit::grip("Move", *place, {px(18), px(18)}, "Drag across the picture.");
    draw_axes(middle, projection);
    kit::dot(*place, 5, grip.hot ? color::text : color::accent);
    if (grip.dragged_to) middle = projection.point_at(*grip.dragged_to, projection.depth_of(middle));
    // A handle that is held still must not start a new tree on every frame.
    if (glm::distance(projection.place_of(middle), *place) > 0.1) {
        ui.move_object(*ui.workspace.selected, object.offset + middle - bounds.center());
    }
}

}  // namespace gnomon
