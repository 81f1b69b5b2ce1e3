#include "engine/formats/builtin/builtin.h"

namespace gnomon {

Model builtin_model() {
    Model model;
    model.positions = {{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}, {9, 0, -9}, {0, 0, 1}, {0, 0, -1}, {0, 1.8, -1}};
    model.triangles = {{0, 1, 2}, {0, 2, 3}};
    close_part(model, add_object(model, "Ground"), add_material(model, {"Stone"}));
    model.triangles.emplace_back(4, 5, 6);
    close_part(model, add_object(model, "Gnomon"), add_material(model, {"Bronze", {0.7F, 0.45F, 0.15F}}));
    model.scene.spheres.push_back(
        {{2, 0.5, 1}, 0.5, add_object(model, "Red ball"), add_material(model, {"Red", {0.7F, 0.08F, 0.06F}})});
    model.scene.camera = Camera{.eye = {4, 3, 6}, .target = {0, 0.5, 0}};
    model.scene.lights = {{.name = "Sun", .direction = {-1, 0.6, 0.4}, .angle = 1}};
    return model;
}

}  // namespace gnomon
