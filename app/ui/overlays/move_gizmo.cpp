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
    const double pixel = projection.pixel_size_at(projection.depth_of(position));
    dvec3 step(0);
    step[axis] = pixel;
    const dvec2 start = projection.project(position);
    const dvec2 slope = projection.project(position + step) - start;
    // An axis that points at the eye gets no handle, since the smallest drag along it would throw the point far away.
    if (glm::length(slope) < 0.25) return;
    const dvec2 heading = glm::normalize(slope);
    const dvec2 tip = start + heading * double{px(46)};
    const std::string name(1, static_cast<char>('X' + axis));
    const kit::Grip grip = kit::grip(name, tip, {px(16), px(16)}, fmt::format("Drag along {}.", name));
    const ImU32 ink = grip.hot ? color::text : ink_of_axis(axis);
    kit::line(start + heading * double{px(12)}, tip, ink, 2);
    kit::dot(tip, 4, ink);
    if (!grip.dragged_to) return;
    const dvec3 moved = position + step * (glm::dot(*grip.dragged_to - tip, heading) / glm::length(slope));
    if (projection.project_if_visible(moved)) position = moved;
}

}  // namespace

uint32_t ink_of_axis(int axis) {
    return std::array{color::error, color::good, color::cool}.at(axis);
}

void draw_axes(dvec3& position, const Projection& projection) {
    for (int axis = 0; axis < 3; ++axis) draw_axis(position, axis, projection);
}

}  // namespace gnomon
