#include "app/commands/options.h"

#include "app/commands/console.h"
#include "engine/formats/load.h"

namespace gnomon {
namespace {

void apply_camera(const Options& options, const Scene& scene, double aspect, Camera& camera) {
    camera.fov = options.fov.value_or(camera.fov);
    if (!scene.camera) camera = framed(camera, bounds_of(scene), aspect);
    camera.eye = options.eye.value_or(camera.eye);
    camera.target = options.target.value_or(camera.target);
    if (camera.eye == camera.target) {
        throw UsageError("the eye is at the camera's target, so it looks nowhere; give another --eye or --target");
    }
}

void apply_lights(const Options& options, const Scene& scene, Settings& settings) {
    Lighting& lighting = settings.lighting;
    if (options.sun || !options.point_lights.empty() || options.environment) {
        lighting.lights.clear();
        // The exposure and the sky were set to suit the lights that are now gone.
        settings.look.exposure = 0;
        lighting.environment = options.environment.value_or(scene.environment.value_or(Environment{}));
        if (!options.environment && scene.exposure) lighting.environment.intensity *= std::exp2(*scene.exposure);
    }
    if (options.sun) lighting.lights.push_back({.name = "Sun", .direction = *options.sun});
    for (const dvec3& position : options.point_lights) {
        lighting.lights.push_back(default_light(LightKind::point, bounds_of(scene), lighting.zenith, position));
    }
    for (Light& light : lighting.lights) {
        if (light.kind == LightKind::sun) light.angle = options.sun_angle.value_or(light.angle);
    }
}

}  // namespace

Scene open_scene(const Options& options) {
    Scene scene = options.scene.empty() ? builtin_scene() : load_scene(options.scene);
    for (const std::string& warning : scene.warnings) warn(warning);
    return scene;
}

Settings settings_from(const Options& options, const Scene& scene) {
    const double aspect = static_cast<double>(options.picture().width) / options.picture().height;
    Settings settings = settings_for(scene, aspect, options.up);
    apply_camera(options, scene, aspect, settings.camera);
    apply_lights(options, scene, settings);
    settings.view = options.view.value_or(settings.view);
    settings.samples = options.samples.value_or(settings.samples);
    settings.look.exposure = options.exposure.value_or(settings.look.exposure);
    settings.look.tone_map = options.tone_map.value_or(settings.look.tone_map);
    settings.launch = options.launch;
    return settings;
}

}  // namespace gnomon
