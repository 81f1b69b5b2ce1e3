#include "app/ui/state/ui.h"

#include "engine/scene/light_kinds.h"
#include "engine/scene/time_zones.h"
#include "engine/scene/units.h"
#include "engine/support/error.h"

namespace gnomon {

void Ui::emit(Command command) const {
    commands.push_back(std::move(command));
}

Ui Ui::with(const Settings& other) const {
    return {scene, other,   shown_camera, bounds,    masked,    status,  history,
            files, devices, picture,      waits_for, workspace, commands};
}

void Ui::edit_light(size_t index, const Light& light) const {
    if (light == settings.lighting.lights.at(index)) return;
    change([index, light, count = settings.lighting.lights.size()](Settings& changed) {
        // An earlier command of this frame may have removed a light, which shifts the other lights' indices.
        if (changed.lighting.lights.size() >= count) changed.lighting.lights[index] = light;
    });
}

void Ui::edit_object(uint32_t index, const Object& object) const {
    Edit edit;
    edit.add_changes(index, scene.objects.at(index), object);
    if (!edit.empty()) emit(std::move(edit));
}

void Ui::show_object(uint32_t index, bool shown, bool casts_shadow) const {
    Object object = scene.objects.at(index);
    object.hidden = !shown;
    object.casts_shadow = casts_shadow;
    edit_object(index, object);
}

void Ui::edit_objects(const Selection& objects, const std::function<void(Object&)>& change) const {
    if (Edit edit = objects.edit(scene, change); !edit.empty()) emit(std::move(edit));
}

std::string_view Ui::unit() const {
    return symbol_of(unit_of(scene, settings));
}

std::string Ui::length_text(double length, int digits) const {
    return gnomon::length_text(length, unit_of(scene, settings), digits);
}

const ProbeResult& Ui::probe() const {
    static const ProbeResult none;
    return workspace.probe.pin ? *status.probe : none;
}

const PassReport* Ui::shown_pass(const std::vector<PassReport>& passes) const {
    if (workspace.tuning.kernel.empty()) return passes.empty() ? nullptr : &passes.front();
    return find_named(passes, &PassReport::name, workspace.tuning.kernel);
}

std::string scene_name(const Scene& scene) {
    if (scene.file.empty()) return "Built-in scene";
    const std::u8string name = scene.file.filename().u8string();
    return {name.begin(), name.end()};
}

std::string light_name(const Settings& settings, size_t index) {
    const std::vector<Light>& lights = settings.lighting.lights;
    if (index >= lights.size()) return {};
    return lights[index].name.empty() ? fmt::format("{} {}", info_of(lights[index].kind).title, index + 1)
                                      : lights[index].name;
}

std::string shape_text(Size shape) {
    return fmt::format("{}×{}", shape.width, shape.height);
}

std::string edit_place(SunPlace& place, const std::function<void(SunPlace&)>& change) {
    try {
        SunPlace edited = place;
        change(edited);
        set_clock(edited);
        place = edited;
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

}  // namespace gnomon
