#include "engine/render/device/physical_sky.h"

#include <algorithm>
#include <glm/exponential.hpp>
#include <glm/mat3x3.hpp>
#include <numbers>

#include "engine/render/device/panorama_suns.h"
#include "engine/scene/camera.h"
#include "engine/scene/sun.h"

namespace gnomon {
namespace {

using glm::dvec4;

using std::numbers::pi;
constexpr double radiance_of_a_kilocandela = 0.03;

// Colours are CIE xyY: the chromaticities x and y, and the luminance in kcd/m².

dvec3 zenith_color(double turbidity, double sun_angle) {
    const double t = turbidity;
    const dvec4 powers(std::pow(sun_angle, 3), std::pow(sun_angle, 2), sun_angle, 1);
    const dvec4 x = t * t * dvec4(0.00166, -0.00375, 0.00209, 0) + t * dvec4(-0.02903, 0.06377, -0.03202, 0.00394) +
                    dvec4(0.11693, -0.21196, 0.06052, 0.25886);
    const dvec4 y = t * t * dvec4(0.00275, -0.00610, 0.00317, 0) + t * dvec4(-0.04214, 0.08970, -0.04153, 0.00516) +
                    dvec4(0.15346, -0.26756, 0.06670, 0.26688);
    const double chi = (4.0 / 9 - t / 120) * (pi - 2 * sun_angle);
    return {glm::dot(x, powers), glm::dot(y, powers), (4.0453 * t - 4.9710) * std::tan(chi) - 0.2155 * t + 2.4192};
}

/// The Perez distribution. `height` is the sine of the elevation, and `toward_sun` the cosine of the angle to the sun.
dvec3 distribution(double turbidity, double height, double toward_sun) {
    const dvec3 a = turbidity * dvec3(-0.0193, -0.0167, 0.1787) + dvec3(-0.2592, -0.2608, -1.4630);
    const dvec3 b = turbidity * dvec3(-0.0665, -0.0950, -0.3554) + dvec3(0.0008, 0.0092, 0.4275);
    const dvec3 c = turbidity * dvec3(-0.0004, -0.0079, -0.0227) + dvec3(0.2125, 0.2102, 5.3251);
    const dvec3 d = turbidity * dvec3(-0.0641, -0.0441, 0.1206) + dvec3(-0.8989, -1.6537, -2.5771);
    const dvec3 e = turbidity * dvec3(-0.0033, -0.0109, -0.0670) + dvec3(0.0452, 0.0529, 0.3703);
    const double angle = std::acos(std::clamp(toward_sun, -1.0, 1.0));
    return (1.0 + a * glm::exp(b / height)) * (1.0 + c * glm::exp(d * angle) + e * toward_sun * toward_sun);
}

vec3 linear_srgb(const dvec3& color) {
    const dvec3 xyz = dvec3(color.x, color.y, 1 - color.x - color.y) * color.z / color.y;
    const glm::dmat3 rows({3.2406, -1.5372, -0.4986}, {-0.9689, 1.8758, 0.0415}, {0.0557, -0.2040, 1.0570});
    return glm::max(xyz * rows, 0.0);
}

}  // namespace

dvec3 toward_sun_of_sky(const Lighting& lighting) {
    const dvec3 up = glm::normalize(lighting.zenith);
    const auto sun = std::find_if(lighting.lights.begin(), lighting.lights.end(),
                                  [](const Light& light) { return light.kind == LightKind::sun; });
    return sun == lighting.lights.end() ? up : direction_of(*sun, up);
}

dvec3 middle_of_sky(const Lighting& lighting) {
    const Axes world = world_axes(lighting.zenith);
    const dvec3 sun = toward_sun_of_sky(lighting);
    const dvec3 level = sun - glm::dot(sun, world.up) * world.up;
    return glm::length(level) > 1e-6 ? glm::normalize(level) : world.forward;
}

EnvironmentMap map_of(const PhysicalSky& sky) {
    constexpr Size size{256, 128};
    // The model ends at sunset. After that, the sunset sky fades by a factor of ten for every three degrees.
    const double elevation = std::asin(std::clamp(sky.sun_height, -1.0, 1.0));
    const double dusk = std::max(std::pow(10, std::min(glm::degrees(elevation), 0.0) / 3), 1e-4);
    const double risen = std::max(elevation, 0.0);
    const dvec3 sun(0, std::sin(risen), std::cos(risen));
    const dvec3 scale = zenith_color(sky.turbidity, pi / 2 - risen) / distribution(sky.turbidity, 1, sun.y) *
                        dvec3(1, 1, dusk * radiance_of_a_kilocandela);

    EnvironmentMap map{{}, size, std::vector<vec3>(size.area())};
    const auto direction_at = [&](size_t texel) {
        const size_t row = texel / size.width;
        return direction_on_map(size, static_cast<double>(texel % size.width) + 0.5, static_cast<double>(row) + 0.5);
    };
    const size_t horizon = size.area() / 2;
    vec3 irradiance(static_cast<float>(Light().intensity * sun.y));
    for (size_t texel = 0; texel < horizon; ++texel) {
        const dvec3 direction = direction_at(texel);
        // The model's fit turns pink in the last few degrees above the horizon, so the chromaticity there is taken from
        // a little higher up.
        dvec3 color = distribution(sky.turbidity, std::max(direction.y, 0.15), glm::dot(direction, sun));
        color.z = distribution(sky.turbidity, direction.y, glm::dot(direction, sun)).z;
        map.texels[texel] = linear_srgb(scale * color);
        const double solid_angle =
            2 * pi * pi / static_cast<double>(size.area()) * std::hypot(direction.x, direction.z);
        irradiance += map.texels[texel] * static_cast<float>(direction.y * solid_angle);
    }
    constexpr float albedo = 0.25F;
    for (size_t texel = horizon; texel < size.area(); ++texel) {
        const auto haze = static_cast<float>(std::exp(12 * direction_at(texel).y));
        map.texels[texel] = glm::mix(irradiance * albedo / static_cast<float>(pi),
                                     map.texels[horizon - size.width + texel % size.width], haze);
    }
    return map;
}

}  // namespace gnomon
