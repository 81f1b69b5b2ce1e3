#include "app/commands/commands.h"
#include "app/commands/output/json_output.h"
#include "engine/scene/measures.h"

namespace gnomon {
namespace {

Json json_of(const AnimationClip& clip) {
    return Json::object({{"name", clip.name}, {"seconds", clip.seconds}});
}

}  // namespace

void run_info(const Options& options) {
    const Scene scene = with_edits(options, read_scene(options, {Instancing::two_level, true}));
    const Geometry& geometry = *scene.geometry;
    const Pose pose(scene);
    const Bounds found = bounds_in(scene, pose);
    const double area = area_in(geometry, pose, scene.objects);
    const uint64_t dropped = dropped_triangles(geometry);
    const size_t instances = scene.objects.size() - scene.spheres.size();
    const Bounds bounds = found.empty() ? Bounds{dvec3(0), dvec3(0)} : found;
    const size_t lights = scene.lights ? scene.lights->size() : 0;
    if (options.json) {
        return print_json({{"triangles", placed_triangles(geometry)},
                           {"stored_triangles", geometry.triangles.size()},
                           {"instances", instances},
                           {"spheres", scene.spheres.size()},
                           {"area", area},
                           {"bounds", std::vector{bounds.min, bounds.max}},
                           {"textures", geometry.textures.size()},
                           {"dropped_triangles", dropped},
                           {"objects", scene.objects.size()},
                           {"materials", scene.materials.size()},
                           {"lights", lights},
                           {"has_camera", scene.camera.has_value()},
                           {"animations", json_list(geometry.clips, json_of)},
                           {"warnings", scene.warnings}});
    }
    const auto row = [](std::string_view name, const auto& value) { fmt::print("{:<11}{}\n", name, value); };
    const auto point = [](const dvec3& p) { return fmt::format("{:.9g},{:.9g},{:.9g}", p.x, p.y, p.z); };
    row("scene", scene.file.empty() ? "the built-in one" : scene.file.string());
    row("triangles", placed_triangles(geometry));
    if (placed_triangles(geometry) > geometry.triangles.size())
        row("stored", fmt::format("{}, for {} instances", geometry.triangles.size(), instances));
    if (dropped > 0) row("dropped", dropped);
    row("spheres", scene.spheres.size());
    row("area", fmt::format("{:.6g}", area));
    row("bounds", point(bounds.min) + " to " + point(bounds.max));
    row("objects", scene.objects.size());
    row("materials", scene.materials.size());
    row("textures", geometry.textures.size());
    row("lights", lights);
    row("camera", scene.camera ? point(scene.camera->eye) + " toward " + point(scene.camera->target) : "none");
    for (size_t clip = 0; clip < geometry.clips.size(); ++clip)
        row(fmt::format("clip {}", clip),
            fmt::format("{}, {:.6g} s", geometry.clips[clip].name, geometry.clips[clip].seconds));
}

}  // namespace gnomon
