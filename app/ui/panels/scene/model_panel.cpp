#include <algorithm>

#include "app/ui/kit/fields.h"
#include "app/ui/kit/widgets.h"
#include "app/ui/panels/panels.h"
#include "engine/scene/units.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

void draw_unit(const Ui& ui) {
    const std::string_view stated = symbol_of(ui.scene.unit);
    std::vector<kit::Option> units{{stated.empty() ? "Not stated" : fmt::format("{}, as the file says", stated)}};
    for (size_t unit = 1; unit < unit_names.size(); ++unit)
        units.push_back({std::string(symbol_of(static_cast<Unit>(unit)))});
    if (const auto picked = kit::list_row("Unit", units, static_cast<size_t>(ui.settings.unit),
                                          "What a length of 1 stands for. The numbers stay as they are."))
        ui.set(&Settings::unit, static_cast<Unit>(*picked));
}

void draw_warnings(const Scene& scene) {
    if (scene.warnings.empty()) return;
    constexpr size_t max_listed = 50;
    const kit::Section section("On reading", "What was repaired, or left out.");
    for (size_t i = 0; i < std::min(scene.warnings.size(), max_listed); ++i) {
        kit::paragraph(scene.warnings[i]);
        kit::mark(std::to_string(i));
    }
    if (scene.warnings.size() > max_listed) kit::paragraph("`gnomon info` lists the others.");
}

}  // namespace

void draw_model_panel(const Ui& ui) {
    const kit::Section section("Model", "What the scene holds.");
    const Scene& scene = ui.scene;
    kit::value_row("Triangles", kit::count_text(ui.workspace.triangles), "Every instance counts.");
    if (ui.workspace.triangles > scene.geometry->triangles.size())
        kit::value_row("Stored", kit::count_text(scene.geometry->triangles.size()),
                       "The triangles that instances share count once.");
    kit::value_row("Spheres", kit::count_text(scene.spheres.size()), "Exact spheres, not made of triangles.");
    kit::value_row("Objects", kit::count_text(scene.objects.size()), "Meshes and spheres.");
    kit::value_row("Materials", kit::count_text(scene.materials.size()), "The kinds of surface.");
    kit::value_row("Textures", kit::count_text(scene.geometry->textures.size()), "The images that were decoded.");
    const dvec3 extent = ui.bounds.empty() ? dvec3(0) : ui.bounds.max - ui.bounds.min;
    kit::value_row(
        "Extent", fmt::format("{} × {} × {}", decimal_text(extent.x), decimal_text(extent.y), ui.length_text(extent.z)),
        "Along X, Y and Z, in the file's own units.");
    draw_unit(ui);
    static const std::vector<kit::Option> axes = {{"X", "The model stands along +X."},
                                                  {"Y", "As in glTF, and most games."},
                                                  {"Z", "As in CAD programs, 3D printing and surveys."}};
    const auto along = [](size_t axis) { return dvec3(axis == 0, axis == 1, axis == 2); };
    size_t current = 0;
    while (current < axes.size() && along(current) != ui.settings.lighting.zenith) ++current;
    if (const auto picked = kit::buttons_row("Up axis", axes, current, "Sets a model upright that lies on its side.")) {
        ui.emit(SetUpAxis{along(*picked)});
    }
    draw_warnings(scene);
}

}  // namespace gnomon
