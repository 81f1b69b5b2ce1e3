#include "app/panels/kit/widgets.h"
#include "app/panels/panels.h"

namespace gnomon {

std::string scene_name(const Scene& scene) {
    if (scene.file.empty()) return "Built-in scene";
    const std::u8string name = scene.file.filename().u8string();
    return {name.begin(), name.end()};
}

void draw_model_panel(WindowState& state) {
    const kit::Section section("Model", "What the scene holds.");
    const Scene& scene = state.scene;
    kit::value_row("Triangles", kit::count_text(scene.geometry->triangles.size()), "Every instance counts.");
    kit::value_row("Spheres", kit::count_text(scene.spheres.size()), "Exact spheres, not made of triangles.");
    kit::value_row("Objects", kit::count_text(scene.objects.size()), "Meshes and spheres.");
    kit::value_row("Materials", kit::count_text(scene.materials.size()), "The kinds of surface.");
    kit::value_row("Textures", kit::count_text(scene.geometry->textures.size()), "The images that were decoded.");
    const dvec3 extent = state.bounds.empty() ? dvec3(0) : state.bounds.max - state.bounds.min;
    kit::value_row("Extent", fmt::format("{:.4g} × {:.4g} × {:.4g}", extent.x, extent.y, extent.z),
                   "Along X, Y and Z, in the file's own units.");
}

}  // namespace gnomon
