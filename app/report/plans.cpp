#include "app/report/plans.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "app/picture/annotations.h"
#include "engine/scene/framing.h"
#include "engine/scene/measures.h"
#include "engine/scene/sun.h"

namespace gnomon {
namespace {

constexpr uint32_t plan_width = 800;
/// Large, because three plans stand side by side on the page, each at under half of its size.
constexpr int letter_height = 26;
constexpr uint32_t no_sensor = UINT32_MAX;

}  // namespace

StudyPlan::StudyPlan(const Scene& scene, const StudyResult& result, Unit unit, std::optional<double> bearing,
                     double room)
    : scene_(scene), result_(result), is_from_above_(!bearing) {
    settings_.lighting.zenith = result.zenith;
    settings_.north = result.place.north;
    settings_.unit = unit;
    const Bounds bounds = bounds_in(scene_, Pose(scene_));
    aim(bearing, bounds, room);
    ground_ = ground_under(bounds, result.zenith);
}

void StudyPlan::draw(Renderer& renderer, std::span<const SunPlace> moments) {
    draw_scene(renderer);
    if (moments.empty()) add_sensors(renderer.device().scene());
    for (const SunPlace& moment : moments) sunlight_.push_back(sunlight_at(moment, renderer));
}

void StudyPlan::aim(std::optional<double> bearing, const Bounds& scene_bounds, double room) {
    const dvec3 up = glm::normalize(result_.zenith);
    const dvec3 toward_eye = bearing ? north_direction(settings_.north + *bearing, up) + 0.7 * up : up;
    Camera& camera = settings_.camera = {toward_eye, dvec3(0), bearing ? up : north_direction(settings_.north, up)};
    axes_ = axes_of(camera);
    const dmat3 to_view = glm::transpose(dmat3(axes_.right, axes_.up, axes_.forward));
    Bounds box;
    for (const Sensor& sensor : result_.sensors.all) box.grow(to_view * sensor.position);
    if (result_.compares()) box.grow(bounds_under(dmat4(to_view), scene_, Pose(scene_), result_.study.without));
    // Keep a minimum extent, so that a few points are shown with their surroundings.
    const double min_extent = result_.sensors.is_grid() ? 3 * result_.sensors.spacing : scene_bounds.diagonal() / 4;
    const dvec2 extent = room * glm::max(dvec2(box.max - box.min), std::max(min_extent, 1e-9));
    size_ = {plan_width, static_cast<uint32_t>(plan_width * std::clamp(extent.y / extent.x, 0.6, 1.0))};
    camera.orthographic = std::max(extent.y, extent.x * size_.height / size_.width);
    camera.target = glm::transpose(to_view) * box.center();
    // The north arrow and the scale bar get a strip of their own.
    constexpr uint32_t strip = 3 * letter_height;
    const double pixel = camera.orthographic / size_.height;
    size_.height += strip;
    camera.orthographic += strip * pixel;
    camera.target -= strip * pixel / 2 * axes_.up;
    const double back = scene_bounds.diagonal() + box.diagonal() + glm::distance(camera.target, scene_bounds.center());
    camera.eye = camera.target - back * axes_.forward;
}

void StudyPlan::draw_scene(Renderer& renderer) {
    const auto values_of = [&](View view) {
        Settings settings = settings_;
        settings.view = view;
        return render_still(renderer, settings, size_, StillForm::linear).values;
    };
    depths_ = values_of(View::depth);
    const std::vector<float> objects = values_of(View::object);
    const std::vector<float> normals = values_of(View::geometric_normal);
    const auto normal_at = [&](size_t pixel) {
        return vec3(normals[3 * pixel], normals[3 * pixel + 1], normals[3 * pixel + 2]);
    };
    const vec3 light = glm::normalize(0.5 * axes_.up - 0.35 * axes_.right - axes_.forward);
    const double step = 8 * settings_.camera.orthographic / size_.height;
    greys_.reserve(size_.area());
    for (size_t pixel = 0; pixel < size_.area(); ++pixel) {
        const auto differs = [&](size_t other) {
            return objects[other] != objects[pixel] || std::abs(depths_[other] - depths_[pixel]) > step ||
                   glm::distance(normal_at(other), normal_at(pixel)) > 0.55F;
        };
        greys_.push_back(objects[pixel] < 0 ? 1 : 0.8F + 0.18F * glm::dot(normal_at(pixel), light));
        edges_.push_back((pixel % size_.width > 0 && differs(pixel - 1)) ||
                         (pixel >= size_.width && differs(pixel - size_.width)));
    }
}

std::vector<uint8_t> StudyPlan::sunlight_at(const SunPlace& moment, Renderer& renderer) const {
    std::vector<uint8_t> sunlight(size_.area());
    if (sun_position(moment).elevation <= 0) return sunlight;
    Settings settings = settings_;
    settings.view = View::shadow;
    settings.lighting.lights = {Light{.place = moment}};
    settings.lighting.ground = ground_;
    std::ranges::transform(render_still(renderer, settings, size_, StillForm::linear).values, sunlight.begin(),
                           glm::packUnorm1x8);
    return sunlight;
}

dvec3 StudyPlan::projected(const dvec3& point) const {
    const dvec3 away = point - settings_.camera.eye;
    const double scale = size_.height / settings_.camera.orthographic;
    return {size_.width / 2.0 + scale * glm::dot(away, axes_.right),
            size_.height / 2.0 - scale * glm::dot(away, axes_.up), glm::dot(away, axes_.forward)};
}

void StudyPlan::rasterize_triangle(const std::array<dvec3, 3>& corners, uint32_t sensor, std::span<float> depths) {
    const auto edge_function = [](const dvec3& from, const dvec3& to, const dvec2& point) {
        return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
    };
    const auto& [a, b, c] = corners;
    const dvec2 limit(size_.width, size_.height);
    const glm::uvec2 low = glm::clamp(glm::floor(dvec2(glm::min(glm::min(a, b), c))), dvec2(0), limit);
    const glm::uvec2 high = glm::clamp(glm::ceil(dvec2(glm::max(glm::max(a, b), c))), dvec2(0), limit);
    for (uint32_t y = low.y; y < high.y; ++y) {
        for (uint32_t x = low.x; x < high.x; ++x) {
            const dvec2 point(x + 0.5, y + 0.5);
            const dvec3 barycentrics =
                dvec3(edge_function(b, c, point), edge_function(c, a, point), edge_function(a, b, point)) /
                edge_function(a, b, c);
            const double depth = glm::dot(barycentrics, dvec3(a.z, b.z, c.z));
            const size_t pixel = size_t{y} * size_.width + x;
            if (!glm::all(glm::greaterThan(barycentrics, dvec3(-1e-3))) || !(depth < depths[pixel])) continue;
            depths[pixel] = static_cast<float>(depth);
            sensors_[pixel] = sensor;
        }
    }
}

void StudyPlan::add_sensors(const Scene& drawn) {
    const Sensors& sensors = result_.sensors;
    sensors_.assign(size_.area(), no_sensor);
    // A depth bias, because a tile is coplanar with its surface, or a little under it on a sphere.
    const double depth_bias = 2 * settings_.camera.orthographic / size_.height + sensors.spacing / 4;
    std::vector<float> depths = depths_;
    for (float& depth : depths) depth = is_from_above_ ? HUGE_VALF : depth + static_cast<float>(depth_bias);
    for (const SensorTile& tile : sensors.tiles) {
        // The sensors on an object that is left out go with it. Another design numbers its objects differently.
        const uint32_t object = sensors.shapes.at(sensors.all[tile.sensor].name).object;
        if (result_.versus.empty() && drawn.objects.at(object).hidden) continue;
        const auto at = [&](size_t corner) { return projected(sensors.origin + dvec3(tile.corners.at(corner))); };
        if (glm::dot(dvec3(sensors.all[tile.sensor].normal), axes_.forward) < -0.01)
            rasterize_triangle({at(0), at(1), at(2)}, tile.sensor, depths);
    }
    if (sensors.is_grid()) return;
    const double radius = std::clamp(300 / std::sqrt(static_cast<double>(sensors.all.size())), 1.0, 9.0);
    for (uint32_t sensor = 0; sensor < sensors.all.size(); ++sensor) {
        const dvec3 middle = projected(sensors.all[sensor].position) - dvec3(0, 0, radius * depth_bias);
        const auto at = [&](double x, double y) { return middle + radius * dvec3(x, y, 0); };
        rasterize_triangle({at(-1, -1), at(1, -1), at(1, 1)}, sensor, depths);
        rasterize_triangle({at(-1, -1), at(1, 1), at(-1, 1)}, sensor, depths);
    }
}

bool StudyPlan::shows_sensors() const {
    return std::any_of(sensors_.begin(), sensors_.end(), [](uint32_t sensor) { return sensor != no_sensor; });
}

Still StudyPlan::painted(const Bands& bands) const {
    return finished([&](size_t pixel) {
        const uint32_t sensor = sensors_[pixel];
        return sensor != no_sensor ? bands.color_of(result_.value(bands.column, sensor)) : vec3(greys_[pixel]);
    });
}

Still StudyPlan::shadowed(size_t moment, const StudyPlan& before) const {
    const double tolerance = settings_.camera.orthographic / size_.height;
    return finished([&](size_t pixel) {
        const float now = glm::unpackUnorm1x8(sunlight_.at(moment)[pixel]);
        // Where the two drawings show different surfaces, there is nothing to compare.
        const bool is_comparable =
            depths_[pixel] == before.depths_[pixel] || std::abs(depths_[pixel] - before.depths_[pixel]) < tolerance;
        const float was = is_comparable ? glm::unpackUnorm1x8(before.sunlight_.at(moment)[pixel]) : now;
        const vec3 color = std::min(was, now) * vec3(1) + (1 - std::max(was, now)) * shadow_color::unchanged +
                           std::abs(now - was) * (now < was ? shadow_color::added : shadow_color::removed);
        return greys_[pixel] * color;
    });
}

Still StudyPlan::finished(const std::function<vec3(size_t pixel)>& color_of) const {
    Still still{.size = size_};
    for (size_t pixel = 0; pixel < size_.area(); ++pixel) {
        vec3 color = color_of(pixel);
        if (edges_[pixel]) color = glm::mix(color, vec3(luminance(color) < 0.25F ? 1 : 0), 0.55F);
        const glm::vec<3, uint8_t> bytes(glm::round(255.0F * color));
        still.rgba.insert(still.rgba.end(), {bytes.r, bytes.g, bytes.b, 255});
    }
    annotate(still, settings_, scene_, letter_height);
    return still;
}

}  // namespace gnomon
