#include "engine/render/film/plan_marks.h"

#include "engine/scene/framing.h"
#include "engine/scene/units.h"

namespace gnomon {

PlanMarks plan_marks_for(const Scene& scene, const Settings& settings, Size picture) {
    PlanMarks marks;
    if (settings.view == View::light || picture.area() == 0) return marks;
    const Axes axes = axes_of(settings.camera);
    const dvec3& zenith = settings.lighting.zenith;
    if (glm::dot(axes.forward, glm::normalize(zenith)) < -0.9999) {
        const dvec3 north = north_direction(north_of(settings), zenith);
        marks.north = glm::normalize(dvec2(glm::dot(north, axes.right), -glm::dot(north, axes.up)));
    }
    if (settings.camera.is_orthographic()) {
        const double pixel = settings.camera.orthographic / picture.height;
        const double max_length = 0.25 * picture.width * pixel;
        const double decade = std::pow(10, std::floor(std::log10(max_length)));
        const int first_digit = max_length >= 5 * decade ? 5 : max_length >= 2 * decade ? 2 : 1;
        const double length = first_digit * decade;
        marks.scale = {length, length / pixel, first_digit == 2 ? 4 : 5, length_text(length, unit_of(scene, settings))};
    }
    return marks;
}

std::array<std::array<dvec2, 3>, 2> north_arrow(const dvec2& north) {
    const dvec2 east(-north.y, north.x);
    const auto half = [&](double side) { return std::array{north, -0.45 * north, -0.85 * north + side * east}; };
    return {half(-0.55), half(0.55)};
}

}  // namespace gnomon
