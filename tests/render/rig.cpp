#include "tests/render/rig.h"

#include <cstring>
#include <numeric>

#include "engine/compute/device_choice.h"

namespace gnomon::test {
namespace {

template <class Value>
size_t count_differences(const std::vector<Value>& a, const std::vector<Value>& b) {
    if (a.size() != b.size()) return std::max(a.size(), b.size());
    size_t count = 0;
    for (size_t i = 0; i < a.size(); ++i) count += std::memcmp(&a[i], &b[i], sizeof(Value)) != 0 ? 1 : 0;
    return count;
}

}  // namespace

Device default_device(std::optional<DeviceKind> kind) {
    Device device = choose_device(list_devices(), "");
    device.kind = kind.value_or(device.kind);
    return device;
}

Rig::Rig(const Scene& scene, KernelSources sources, std::optional<DeviceKind> kind)
    : Rig(default_device(kind), scene, std::move(sources)) {}

Rig::Rig(const Device& device, const Scene& scene, KernelSources sources)
    : context(device), renderer(context, std::move(sources)) {
    renderer.set_scene(scene);
}

std::vector<float> Rig::render(const Settings& settings, Size size) {
    return render_still(renderer, settings, size, StillForm::linear).values;
}

Hits Rig::trace(const Rays& rays, RayQuery query, const LaunchSettings& launch) {
    return renderer.device().trace(rays, query, launch);
}

shared::RayRecord ray(const dvec3& origin, const dvec3& direction, float t_min, float t_max) {
    return {vec4(vec3(origin), t_min), vec4(vec3(direction), t_max)};
}

Rays random_rays(size_t count, double half_side, uint32_t seed) {
    Dice dice(seed);
    Rays rays(count);
    for (shared::RayRecord& each : rays) {
        const dvec3 origin = dice.in_cube(half_side);
        each = ray(origin, dice.direction());
    }
    return rays;
}

Settings sunlit(const Camera& camera, const dvec3& toward_sun, View view) {
    return {.camera = camera,
            .lighting = {.lights = {{.direction = toward_sun}},
                         .environment = {.kind = EnvironmentKind::uniform, .color = vec3(0)}},
            .view = view,
            .samples = 1};
}

Scene mixed_scene() {
    const Texture holes{"holes", {2, 2}, {255, 0, 0, 255, 0, 255, 0, 0, 0, 0, 255, 0, 255, 255, 255, 255}};
    Scene scene = scene_of(
        {floor_mesh(3, 2), ball(6).placed(0.6, 0, {-1, 0.6, 0}), quad({0, 1.5, -1}, {2, 0, 0}, {0, 0, 2})}, {holes});
    scene.materials[1].specular = 1;
    scene.materials[2].alpha_mode = AlphaMode::mask;
    scene.materials[2].color_map.texture = 0;
    add_sphere(scene, {1, 0.5, 0.5}, 0.5, {.color = {0.8F, 0.2F, 0.2F}, .metallic = 1, .roughness = 0.4F});
    return scene;
}

Settings mixed_settings() {
    return {.camera = {{1, 3, 5}, {0, 0.5, 0}},
            .lighting = {.lights = {{.direction = {1, 3, 1}, .angle = 5},
                                    {.kind = LightKind::point, .position = {-2, 3, 1}, .intensity = 10}}},
            .samples = 2};
}

size_t differences(const std::vector<float>& a, const std::vector<float>& b) {
    return count_differences(a, b);
}

size_t differences(const Hits& a, const Hits& b) {
    return count_differences(a, b);
}

double mean_of(const std::vector<float>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace gnomon::test
