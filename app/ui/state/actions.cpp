#include "app/ui/state/actions.h"

#include <algorithm>

#include <fmt/format.h>
#include "engine/render/device/frame_setup.h"

namespace gnomon {

void add_light(const Ui& ui, LightKind kind) {
    const dvec2 picture(ui.picture.width, ui.picture.height);
    // The light goes to one side of the view's centre, so that its shadows show.
    const dvec2 place = picture / 2.0 - std::min(picture.x, picture.y) * dvec2(0.16, 0.24);
    ui.emit(Gesture{Gesture::Kind::hold, picture / 2.0});
    ui.emit(Gesture{.kind = Gesture::Kind::add_light, .point = place, .light = static_cast<size_t>(kind)});
    ui.workspace.tab = "Lights";
}

void remove_light(const Ui& ui, size_t index) {
    std::vector<Light> others = ui.settings.lighting.lights;
    if (index >= others.size()) return;
    ui.workspace.message = fmt::format("Removed {}. Ctrl+Z brings it back", light_name(ui.settings, index));
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(index));
    ui.set(&Lighting::lights, others);
    if (const size_t chosen = ui.settings.light; chosen > 0 && chosen >= index) ui.set(&Settings::light, chosen - 1);
}

void place_sun(Settings& settings, const SunPlace& place) {
    std::vector<Light>& lights = settings.lighting.lights;
    const Light* placed = placed_sun(settings);
    auto sun = placed != nullptr ? lights.begin() + (placed - settings.lighting.lights.data())
                                 : std::find_if(lights.begin(), lights.end(),
                                                [](const Light& each) { return each.kind == LightKind::sun; });
    if (sun == lights.end()) sun = lights.insert(sun, default_light(LightKind::sun, {}, settings.lighting.zenith));
    sun->place = place;
}

void select_all(const Ui& ui) {
    Outline& outline = ui.workspace.outline;
    outline.follow(ui.scene, ui.workspace.object_filter, ui.workspace.selection.only());
    ui.workspace.selection.set(outline.objects_in(ui.scene, 0, outline.rows().size()));
    ui.workspace.tab = "Objects";
}

void hide_selection(const Ui& ui) {
    const std::span<const uint32_t> objects = ui.workspace.selection.objects();
    const bool hides =
        std::any_of(objects.begin(), objects.end(), [&](uint32_t index) { return !ui.scene.objects[index].hidden; });
    ui.edit_objects(ui.workspace.selection, [&](Object& object) { object.hidden = hides; });
    if (hides) ui.workspace.message = "Hidden. Alt+H shows all again";
}

void show_all(const Ui& ui) {
    Selection masked;
    masked.set({ui.masked.begin(), ui.masked.end()});
    ui.edit_objects(masked, [](Object& object) { object.hidden = false; });
}

void set_section(const Ui& ui, const Section& section) {
    if (section != ui.settings.camera.section)
        ui.change([section](Settings& settings) { settings.camera.section = section; });
}

void toggle_section(const Ui& ui) {
    if (ui.settings.camera.section.cuts()) return set_section(ui, {});
    const dvec3 back = -axes_of(ui.settings.camera).forward;
    const dvec3 size = glm::abs(back);
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    Section section{ui.bounds.center()};
    section.normal[axis] = std::copysign(1, back[axis]);
    set_section(ui, section);
    ui.workspace.tab = "Camera";
}

void toggle_tape(const Ui& ui) {
    if (ui.workspace.tape) return ui.workspace.tape.reset();
    ui.workspace.tape.emplace();
    ui.workspace.message = "Click two points to measure between them. Esc ends it";
}

void keep_camera(const Ui& ui) {
    std::vector<NamedCamera> cameras = ui.settings.cameras;
    std::string name;
    for (size_t number = cameras.size() + 1; name.empty() || find_named(cameras, &NamedCamera::name, name) != nullptr;)
        name = fmt::format("Camera {}", number++);
    ui.workspace.selected_camera = cameras.size();
    ui.workspace.message = fmt::format("Kept as {}, at the end of the Camera tab", name);
    cameras.push_back({name, ui.settings.camera});
    ui.set(&Settings::cameras, cameras);
}

void toggle_auto_exposure(const Ui& ui) {
    const Look& look = ui.settings.look;
    // When automatic exposure is switched on, it starts from the exposure that suits the lights, not from the user's
    // last one.
    const float exposure = look.auto_exposure ? look.exposure + ui.status.frame.adaptation
                                              : exposure_for(ui.settings.lighting.lights, ui.bounds);
    set_exposure(ui, exposure, !look.auto_exposure);
}

void set_exposure(const Ui& ui, float stops, bool is_automatic) {
    ui.change([=](Settings& settings) {
        settings.look.exposure = stops;
        settings.look.auto_exposure = is_automatic;
    });
}

void open_picture_form(const Ui& ui) {
    std::filesystem::path file = ui.scene.file.empty() ? "picture" : ui.scene.file;
    // The default name differs from the model's, because a texture often has the model's name.
    file.replace_filename(file.stem().string() + (ui.scene.file.empty() ? ".png" : "-picture.png"));
    ui.workspace.picture_form = {file.string(), ui.picture};
}

dvec3 other_up(const Ui& ui) {
    return ui.settings.lighting.zenith == dvec3(0, 1, 0) ? dvec3(0, 0, 1) : dvec3(0, 1, 0);
}

}  // namespace gnomon
