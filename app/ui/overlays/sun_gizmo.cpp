#include <algorithm>
#include <array>
#include <numbers>

#include "app/ui/kit/drawing.h"
#include "app/ui/overlays/overlays.h"
#include "engine/scene/sun.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

/// A sun has no position, so its handle lies on a dome around the pivot that always fits the picture.
struct Dome {
    dvec3 center;
    double radius;
    dvec3 up;

    dvec3 toward(const dvec3& direction) const { return center + radius * direction; }
};

Dome dome_for(const Ui& ui, const Projection& projection) {
    const dvec3& pivot = ui.settings.camera.target;
    const double depth = projection.depth_of(pivot);
    const double pixels = 0.36 * std::min(ui.picture.width, ui.picture.height);
    return {pivot, std::min(pixels * projection.pixel_size_at(depth), depth / 2),
            glm::normalize(ui.settings.lighting.zenith)};
}

/// The ray through a screen position intersects the dome twice. Returns the direction that is above the horizon, or
/// else the one nearer to `present`.
dvec3 direction_at(const dvec2& place, const dvec3& present, const Dome& dome, const Ui& ui) {
    const Sightline line = sightline_through(ui.settings.camera, ui.picture, place);
    const dvec3& ray = line.direction;
    const dvec3 from_center = (line.origin - dome.center) / dome.radius;
    const dvec3 closest = from_center - glm::dot(from_center, ray) * ray;
    const dvec3 half_chord = std::sqrt(std::max(0.0, 1 - glm::dot(closest, closest))) * ray;
    const dvec3 front = glm::normalize(closest - half_chord);
    const dvec3 back = glm::normalize(closest + half_chord);
    const auto merit = [&](const dvec3& direction) {
        return glm::dot(direction, present) + (glm::dot(direction, dome.up) > 0 ? 2 : 0);
    };
    return merit(front) >= merit(back) ? front : back;
}

/// The time of day, in hours and to the minute, at which the sun projects nearest to a screen position. Daylight is
/// preferred to night.
double hour_at(const dvec2& place, SunPlace moment, const Dome& dome, const Projection& projection) {
    const double present = moment.hour;
    std::pair<double, double> best(HUGE_VAL, present);
    for (int minute = 0; minute < 24 * 60; ++minute) {
        moment.hour = minute / 60.0;
        const dvec3 direction = sun_direction(moment, dome.up);
        const double miss = glm::distance(projection.project(dome.toward(direction)), place);
        // The penalty keeps the sun on its own branch where its path crosses itself in the picture.
        const double penalty = 0.5 * std::abs(moment.hour - present) + (glm::dot(direction, dome.up) < 0 ? px(20) : 0);
        best = std::min(best, {miss + penalty, moment.hour});
    }
    return best.second;
}

void draw_day(SunPlace moment, const Dome& dome, const Projection& projection) {
    constexpr int steps_an_hour = 6;
    dvec3 last(0);
    for (int step = 0; step <= 24 * steps_an_hour; ++step) {
        moment.hour = static_cast<double>(step) / steps_an_hour;
        const dvec3 direction = sun_direction(moment, dome.up);
        const bool is_day = glm::dot(direction, dome.up) > 0;
        const dvec3 point = dome.toward(direction);
        if (step > 0 && is_day) draw_path(projection, std::array{last, point}, color::accent);
        if (is_day && step % steps_an_hour == 0) kit::dot(projection.project(point), 2, color::accent);
        last = point;
    }
    kit::tag(projection.project(dome.toward(north_direction(moment.north, dome.up))), {0.5F, 0.5F}, "N");
}

void draw_dome(const Light& sun, const dvec3& direction, const Dome& dome, const Projection& projection) {
    const Axes world = world_axes(dome.up);
    const ImU32 faint = kit::faded(color::text, 0.9F);
    draw_path(projection, loop_around(dome.center, dome.radius * world.right, dome.radius * world.forward), faint);
    const dvec3 foot = dome.toward(direction - glm::dot(direction, dome.up) * dome.up);
    draw_path(projection, std::array{dome.center, foot, dome.toward(direction)}, faint);
    draw_path(projection, std::array{dome.center, dome.toward(direction)}, color::accent);
    if (sun.place) draw_day(*sun.place, dome, projection);
}

}  // namespace

bool draw_sun_gizmo(Light& sun, bool chosen, const Ui& ui) {
    const Projection projection(ui.settings.camera, ui.picture);
    const Dome dome = dome_for(ui, projection);
    const dvec3 direction = direction_of(sun, dome.up);
    const dvec2 place = projection.project(dome.toward(direction));
    const kit::Grip grip = kit::grip("Move", place, {px(26), px(26)},
                                     sun.place ? "Drag the sun through its day." : "Drag the sun across the sky.");
    if (chosen) draw_dome(sun, direction, dome, projection);

    const ImU32 ink = grip.hot ? color::text : chosen ? color::accent : kit::tint_of(sun.color);
    kit::dot(place, 6, ink);
    for (int ray = 0; ray < 8; ++ray) {
        const dvec2 outward(std::cos(ray * std::numbers::pi / 4), std::sin(ray * std::numbers::pi / 4));
        kit::line(place + outward * double{px(10)}, place + outward * double{px(14)}, ink, 2);
    }
    if (grip.dragged_to && sun.place) {
        sun.place->hour = hour_at(*grip.dragged_to, *sun.place, dome, projection);
        edit_place(*sun.place, [](SunPlace&) {});
    } else if (grip.dragged_to && glm::distance(*grip.dragged_to, place) > 1e-3) {
        sun.direction = direction_at(*grip.dragged_to, direction, dome, ui);
        sun.shades_unlit = true;
    }
    return grip.pressed;
}

}  // namespace gnomon
