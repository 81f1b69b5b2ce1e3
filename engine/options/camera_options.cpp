#include "engine/options/camera_options.h"

#include <fmt/ranges.h>

#include "engine/scene/measures.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

const Camera& camera_named(const std::string& name, const std::vector<NamedCamera>& cameras) {
    std::vector<std::string> names;
    for (const NamedCamera& each : cameras) {
        if (each.name == name) return each.camera;
        names.push_back(fmt::format("\"{}\"", each.name));
    }
    for (const NamedCamera& each : cameras) {
        if (matches_glob(each.name, name)) return each.camera;
    }
    throw UsageError(fmt::format("--camera: there is no camera \"{}\"; the scene has {}", name,
                                 names.empty() ? "none with a name" : fmt::format("{}", fmt::join(names, ", "))));
}

/// Frames the scene, keeping the camera's view direction.
Camera reframed(const Options& options, const Scene& scene, const Camera& camera) {
    const bool is_aimed = options.fields.has("camera.eye") || options.fields.has("camera.target");
    const bool is_close = options.look || (!is_aimed && (is_lone_model(scene) || camera.is_orthographic()));
    return is_close ? framed_closely(camera, scene, options.aspect())
                    : framed(camera, bounds_over_clip(scene), options.aspect());
}

}  // namespace

bool is_framed(const Options& options, const Scene& scene) {
    return options.look || (!scene.stated->camera && !options.camera && !options.fields.has("camera.eye"));
}

void apply_camera(const Options& options, const Scene& scene, Settings& settings) {
    const FieldOptions& fields = options.fields;
    Camera& camera = settings.camera;
    if (options.look && fields.has("camera.eye"))
        throw UsageError("--look and --eye both say where the camera is; give one of them");
    if (options.camera) camera = camera_named(*options.camera, scene.stated->cameras);
    const bool fits_height = options.orthographic == height_that_fits;
    const bool was_orthographic = camera.is_orthographic();

    // These options are applied first, because the framing depends on them.
    camera.up = fields.given<dvec3>("camera.up").value_or(camera.up);
    camera.fov = fields.given<double>("camera.fov").value_or(camera.fov);
    if (options.orthographic && !(fits_height && was_orthographic))
        camera.orthographic = std::abs(*options.orthographic);
    if (options.look) camera = looking_from(*options.look, camera, settings.lighting.zenith, north_of(settings));
    if (options.look || (!scene.stated->camera && !options.camera)) camera = reframed(options, scene, camera);

    const Camera framing = camera;
    if (fields.has("camera.eye")) camera.near_clip = 0;
    fields.apply_table("camera", settings);
    if (options.look) {
        camera.eye += camera.target - framing.target;
        camera.up = framing.up;
    }
    if (camera.eye == camera.target) {
        throw UsageError("the eye is at the camera's target, so it looks nowhere; give another --eye or --target");
    }
    if (!fits_height) camera.orthographic = options.orthographic.value_or(camera.orthographic);
    if (fits_height && !was_orthographic && !is_framed(options, scene)) {
        camera.orthographic = 0;
        camera = with_other_projection(camera);
    }
    camera.section = options.section.value_or(camera.section);
}

}  // namespace gnomon
