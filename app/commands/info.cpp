#include "app/commands/commands.h"
#include "app/commands/output/json_output.h"

namespace gnomon {

void run_info(const Options& options) {
    const Scene scene = open_scene(options);
    const Geometry& geometry = *scene.geometry;
    const Bounds found = bounds_of(scene);
    const Bounds bounds = found.empty() ? Bounds{dvec3(0), dvec3(0)} : found;
    const size_t lights = scene.lights ? scene.lights->size() : 0;
    if (options.json) {
        return print_json({{"triangles", geometry.triangles.size()},
                           {"spheres", scene.spheres.size()},
                           {"area", triangle_area(geometry)},
                           {"bounds", std::vector{bounds.min, bounds.max}},
                           {"textures", geometry.textures.size()},
                           {"dropped_triangles", geometry.dropped.size()},
                           {"objects", scene.objects.size()},
                           {"materials", scene.materials.size()},
                           {"lights", lights},
                           {"has_camera", scene.camera.has_value()},
                           {"warnings", scene.warnings}});
    }
    const auto row = [](std::string_view name, const auto& value) { fmt::print("{:<11}{}\n", name, value); };
    const auto point = [](const dvec3& p) { return fmt::format("{:.9g},{:.9g},{:.9g}", p.x, p.y, p.z); };
    row("scene", scene.file.empty() ? "the built-in one" : scene.file.string());
    row("triangles", geometry.triangles.size());
    if (!geometry.dropped.empty()) row("dropped", geometry.dropped.size());
    row("spheres", scene.spheres.size());
    row("area", fmt::format("{:.6g}", triangle_area(geometry)));
    row("bounds", point(bounds.min) + " to " + point(bounds.max));
    row("objects", scene.objects.size());
    row("materials", scene.materials.size());
    row("textures", geometry.textures.size());
    row("lights", lights);
    row("camera", scene.camera ? point(scene.camera->eye) + " toward " + point(scene.camera->target) : "none");
}

}  // namespace gnomon
