#include <fmt/format.h>

#include <algorithm>

#include "app/ui/kit/drawing.h"
#include "app/ui/kit/landmarks.h"
#include "app/ui/kit/theme.h"
#include "app/ui/overlays/overlays.h"
#include "engine/scene/measures.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

std::string name_of_axis(int axis) {
    return {static_cast<char>('X' + axis)};
}

/// Draws the object's bounding box and returns its centre. The box rotates with the object, unless a clip animates the
/// object.
std::optional<dvec3> draw_box(const Ui& ui, uint32_t index, const Projection& projection) {
    const Geometry& geometry = *ui.scene.geometry;
    const std::span<const MeshInstance> own = instances_of(geometry, index);
    const bool is_posed = ui.scene.playhead && std::any_of(own.begin(), own.end(), [&](const MeshInstance& each) {
                              return is_animated(geometry, each);
                          });
    const Bounds bounds = is_posed ? bounds_in(ui.scene, Pose(ui.scene), {&index, 1}) : ui.scene.objects[index].bounds;
    if (bounds.empty()) return {};
    const dmat4 matrix = is_posed ? dmat4(1) : edit_transform(ui.scene.objects[index]);
    std::vector<WorldLine> edges;
    add_box(bounds, LineKind::box, false, edges);
    for (const WorldLine& edge : edges) {
        draw_path(projection, std::array{transformed(matrix, edge.segment.from), transformed(matrix, edge.segment.to)},
                  kit::faded(color::accent, 0.7F));
    }
    return transformed(matrix, bounds.center());
}

/// Returns the translation by which an axis was dragged. The handle in the middle needs rays, and so emits gestures.
dvec3 draw_move(const dvec3& start, const Projection& projection, const Ui& ui) {
    const std::optional<dvec2> place = projection.project_if_visible(start);
    if (!place) return dvec3(0);
    dvec3 middle = start;
    const kit::Grip grip =
        kit::grip("Move", *place, {px(18), px(18)}, "Drag it over the surface under it. An axis frees it.");
    draw_axes(middle, projection);
    kit::dot(*place, 5, grip.hot ? color::text : color::accent);
    dvec2& handle = ui.workspace.dragged_handle;
    if (grip.pressed) ui.emit(Gesture{Gesture::Kind::grab_selection, handle = *place, projection.depth_of(start)});
    if (grip.dragged_to && *grip.dragged_to != handle) {
        ui.emit(Gesture{Gesture::Kind::move, *grip.dragged_to - handle});
        handle = *grip.dragged_to;
    }
    // A handle that is held still must not restart the accumulation of samples on every frame.
    return glm::distance(projection.project(middle), *place) > 0.1 ? middle - start : dvec3(0);
}

/// The rings nest like a gimbal's, so each knob sets one of the three Euler angles, in whole degrees.
void draw_ring(Object& object, int axis, const dvec3& pivot, const Projection& projection) {
    ModelCopy outer{.rotate = object.rotate};
    for (int inner = 0; inner <= axis; ++inner) outer.rotate[inner] = 0;
    const dmat3 frame(matrix_of(outer));
    const double radius = projection.pixel_size_at(projection.depth_of(pivot)) * px(52 + 12 * static_cast<float>(axis));
    const dvec3 first = radius * frame[(axis + 1) % 3];
    const dvec3 second = radius * frame[(axis + 2) % 3];
    const auto knob_at = [&](double degrees) {
        const double angle = glm::radians(degrees + 45);
        return projection.project(pivot + std::cos(angle) * first + std::sin(angle) * second);
    };
    const double angle = object.rotate[axis];
    const std::string name = name_of_axis(axis);
    const kit::Grip grip =
        kit::grip("Turn " + name, knob_at(angle), {px(16), px(16)}, fmt::format("Drag to turn it about {}.", name));
    const ImU32 ink = grip.hot ? color::text : ink_of_axis(axis);
    draw_path(projection, loop_around(pivot, first, second), ink);
    kit::dot(knob_at(angle), 5, ink);
    if (!grip.dragged_to) return;
    // Search downhill from the current angle for the knob position nearest the pointer. A global search could jump,
    // since a ring that is seen edge-on passes each screen position twice.
    const auto miss = [&](double degrees) { return glm::distance(knob_at(degrees), *grip.dragged_to); };
    double best = std::round(angle);
    const double step = miss(best + 1) < miss(best - 1) ? 1 : -1;
    for (int taken = 0; taken < 180 && miss(best + step) < miss(best); ++taken) best += step;
    object.rotate[axis] = std::remainder(best, 360) + 0.0;
    kit::tag(knob_at(angle) + dvec2(px(14), 0), {0, 0.5F}, fmt::format("{:.0f}°", object.rotate[axis]));
}

void draw_scale(Object& object, const dvec3& pivot, const Projection& projection, dvec3& at_press) {
    const dvec2 start = projection.project(pivot);
    const double length = px(52);
    const auto scale_by = [&](const dvec3& factors) {
        object.scale = at_press * glm::round(100.0 * glm::max(factors, 0.01)) / 100.0;
    };
    const kit::Grip whole =
        kit::grip("Scale", start, {px(18), px(18)}, "Drag right to enlarge it, and left to shrink it.");
    if (whole.pressed) at_press = object.scale;
    if (whole.dragged_to) scale_by(dvec3(std::exp2((whole.dragged_to->x - start.x) / px(100))));
    const dmat3 frame(matrix_of({.rotate = object.rotate}));
    for (int axis = 0; axis < 3; ++axis) {
        const dvec2 slope =
            projection.project(pivot + frame[axis] * projection.pixel_size_at(projection.depth_of(pivot))) - start;
        if (glm::length(slope) < 0.25) continue;
        const dvec2 heading = glm::normalize(slope);
        const std::string name = name_of_axis(axis);
        const kit::Grip grip = kit::grip("Scale " + name, start + heading * length, {px(16), px(16)},
                                         fmt::format("Drag to scale it along its own {}.", name));
        if (grip.pressed) at_press = object.scale;
        dvec3 factors(1);
        if (grip.dragged_to) {
            factors[axis] = std::max(glm::dot(*grip.dragged_to - start, heading) / length, 0.0);
            scale_by(factors);
        }
        const dvec2 tip = start + heading * length * factors[axis];
        const ImU32 ink = grip.hot ? color::text : ink_of_axis(axis);
        kit::line(start, tip, ink, 2);
        kit::square(tip, 4, ink);
    }
    kit::square(start, 5, whole.hot ? color::text : color::accent);
}

}  // namespace

void draw_selection(const Ui& ui) {
    const Selection& selection = ui.workspace.selection;
    const Projection projection(ui.settings.camera, ui.picture);
    const kit::Scope scope("Object");
    Bounds middles;
    constexpr size_t max_boxes = 64;
    for (const uint32_t index : selection.objects().first(std::min(selection.objects().size(), max_boxes))) {
        if (const std::optional<dvec3> middle = draw_box(ui, index, projection)) middles.grow(*middle);
    }
    if (middles.empty()) return;
    const uint32_t index = selection.objects().front();
    Object object = ui.scene.objects[index];
    const dvec3 pivot = pivot_point(object) + object.offset;
    if (ui.workspace.handles == Handles::move || !selection.only()) {
        if (const dvec3 step = draw_move(middles.center(), projection, ui); step != dvec3(0))
            ui.edit_objects(selection, [&](Object& each) { each.offset += step; });
    } else if (projection.project_if_visible(pivot) && ui.workspace.handles == Handles::turn) {
        for (int axis = 0; axis < 3; ++axis) draw_ring(object, axis, pivot, projection);
    } else if (projection.project_if_visible(pivot)) {
        draw_scale(object, pivot, projection, ui.workspace.scale_at_press);
    }
    ui.edit_object(index, object);
}

}  // namespace gnomon
