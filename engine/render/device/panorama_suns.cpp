#include "engine/render/device/panorama_suns.h"

#include <algorithm>
#include <numbers>

#include "engine/render/device/cdf.h"
#include "engine/scene/camera.h"

namespace gnomon {
namespace {

using std::numbers::pi;

/// A studio panorama has a few lamps, and each one that becomes a sun costs every pixel a shadow ray.
constexpr size_t max_suns = 4;
/// A texel of a sun is at least `min_contrast` times as bright as the map's mean, and lies within `max_degrees` of that
/// sun's brightest texel.
constexpr double min_contrast = 20;
constexpr double max_degrees = 12;
/// The fraction of the map's light that a spot must give. A dimmer one casts no visible shadow.
constexpr double min_sun_fraction = 0.03;

struct Texel {
    size_t index;
    dvec3 direction;
    dvec3 irradiance;
    double brightness;
};

double solid_angle(Size size, size_t row) {
    const auto height_at = [&](size_t edge) { return std::cos(pi * static_cast<double>(edge) / size.height); };
    return 2 * pi / size.width * (height_at(row) - height_at(row + 1));
}

/// A disc sun with the same irradiance, mean direction and angular spread as the spot.
Light sun_of(std::span<const Texel> spot) {
    dvec3 irradiance(0);
    dvec3 moment(0);
    for (const Texel& texel : spot) {
        irradiance += texel.irradiance;
        moment += double{luminance(texel.irradiance)} * texel.direction;
    }
    const double intensity = luminance(irradiance);
    // Over a disc, the mean cosine to its centre lies half-way between 1 and the cosine at its rim.
    const double rim = std::clamp(2 * glm::length(moment) / intensity - 1, -1.0, 1.0);
    return {.direction = glm::normalize(moment),
            .color = irradiance / intensity,
            .intensity = intensity,
            .angle = 2 * glm::degrees(std::acos(rim)),
            .shades_unlit = false};
}

}  // namespace

dvec3 direction_on_map(Size size, double x, double y) {
    const double down = pi * y / size.height;
    const double turn = 2 * pi * (x / size.width - 0.5);
    return {std::sin(down) * std::sin(turn), std::cos(down), std::sin(down) * std::cos(turn)};
}

PanoramaSuns find_suns(const EnvironmentMap& map) {
    const Size size = map.size;
    double total = 0;
    for (size_t row = 0; row < size.height; ++row) {
        double sum = 0;
        for (const vec3& texel : std::span(map.texels).subspan(row * size.width, size.width)) sum += luminance(texel);
        total += sum * solid_angle(size, row);
    }
    std::vector<Texel> bright;
    for (size_t index = 0; index < map.texels.size(); ++index) {
        const double brightness = luminance(map.texels[index]);
        if (!(brightness > min_contrast * total / (4 * pi))) continue;
        const size_t row = index / size.width;
        bright.push_back(
            {index,
             direction_on_map(size, static_cast<double>(index % size.width) + 0.5, static_cast<double>(row) + 0.5),
             dvec3(map.texels[index]) * solid_angle(size, row), brightness});
    }

    PanoramaSuns found;
    std::span<Texel> left(bright);
    // There are more tries than suns, because the very brightest texels may be mere glints.
    for (size_t tries = 0; tries < 4 * max_suns && !left.empty() && found.suns.size() < max_suns; ++tries) {
        const dvec3 peak = std::max_element(left.begin(), left.end(), [](const Texel& a, const Texel& b) {
                               return a.brightness < b.brightness;
                           })->direction;
        const auto end = std::stable_partition(left.begin(), left.end(), [&](const Texel& texel) {
            return glm::dot(texel.direction, peak) > std::cos(glm::radians(max_degrees));
        });
        const std::span<const Texel> spot(left.begin(), end);
        left = {end, left.end()};
        const Light sun = sun_of(spot);
        if (sun.intensity < min_sun_fraction * total) continue;
        found.suns.push_back(sun);
        for (const Texel& texel : spot) found.texels.push_back(texel.index);
    }
    return found;
}

dvec3 map_middle(const Lighting& lighting) {
    const Axes world = world_axes(glm::normalize(lighting.zenith));
    const double turn = glm::radians(lighting.environment.rotation);
    return std::cos(turn) * world.forward + std::sin(turn) * world.right;
}

std::vector<Light> suns_in_world(std::span<const Light> suns, const Lighting& lighting) {
    const dvec3 up = glm::normalize(lighting.zenith);
    const dvec3 middle = map_middle(lighting);
    std::vector<Light> turned(suns.begin(), suns.end());
    for (Light& sun : turned) {
        sun.name = "Sun of the panorama";
        sun.direction = sun.direction.x * glm::cross(middle, up) + sun.direction.y * up + sun.direction.z * middle;
        sun.intensity *= lighting.environment.intensity;
    }
    return turned;
}

}  // namespace gnomon
