#include "engine/document/edit.h"

#include <utility>

#include "engine/scene/changes.h"

namespace gnomon {
namespace {

Lens lens_of(const Camera& camera) {
    return {camera.fov, camera.aperture, camera.focus};
}

void set_lens(const Lens& lens, Camera& camera) {
    camera.fov = lens.fov;
    camera.aperture = lens.aperture;
    camera.focus = lens.focus;
}

Transport without_mode(Transport transport) {
    transport.mode = {};
    return transport;
}

template <class Value>
void swap_if_given(std::optional<Value>& given, Value& value) {
    if (given) std::swap(*given, value);
}

template <class Value>
std::optional<Value> if_changed(const Value& from, const Value& to) {
    return from == to ? std::optional<Value>() : std::optional<Value>(std::in_place, to);
}

template <class Item>
std::map<uint32_t, Item> renumbered(const std::map<uint32_t, Item>& items,
                                    const std::vector<std::optional<uint32_t>>& numbers) {
    std::map<uint32_t, Item> kept;
    for (const auto& [index, item] : items) {
        if (const std::optional<uint32_t> number = numbers.at(index)) kept.emplace(*number, item);
    }
    return kept;
}

}  // namespace

Edit Document::apply(Edit edit) {
    swap_if_given(edit.lights, settings.lighting.lights);
    for (auto& [index, light] : edit.light_changes) {
        // A reload may have taken it away.
        if (index < settings.lighting.lights.size()) std::swap(light, settings.lighting.lights[index]);
    }
    swap_if_given(edit.environment, settings.lighting.environment);
    swap_if_given(edit.ground, settings.lighting.ground);
    swap_if_given(edit.zenith, settings.lighting.zenith);
    swap_if_given(edit.exposure, settings.look.exposure);
    swap_if_given(edit.auto_exposure, settings.look.auto_exposure);
    swap_if_given(edit.cameras, settings.cameras);
    if (edit.lights && settings.light >= settings.lighting.lights.size()) settings.light = 0;

    const Lens lens = lens_of(settings.camera);
    swap_if_given(edit.camera, settings.camera);
    set_lens(edit.lens ? std::exchange(*edit.lens, lens) : lens, settings.camera);
    if (edit.transport) {
        edit.transport->mode = settings.transport.mode;
        edit.transport = without_mode(std::exchange(settings.transport, *edit.transport));
    }
    for (auto& [index, object] : edit.objects) {
        Object& own = scene.objects.at(index);
        std::tie(object.name, object.bounds) = std::tie(own.name, own.bounds);
        std::swap(object, own);
    }
    for (auto& [index, material] : edit.materials) {
        Material& own = scene.materials.at(index);
        material.name = own.name;
        for (size_t slot = 0; slot < slots_of(own).size(); ++slot) *slots_of(material)[slot] = *slots_of(own)[slot];
        std::swap(material, own);
        scene.edited_materials.insert(index);
    }
    return edit;
}

Edit edit_between(const Settings& a, const Settings& b) {
    const bool has_as_many = a.lighting.lights.size() == b.lighting.lights.size();
    return {.lights = has_as_many ? std::nullopt : std::optional(b.lighting.lights),
            .light_changes =
                has_as_many ? changed_among(a.lighting.lights, b.lighting.lights) : std::map<uint32_t, Light>(),
            .environment = if_changed(a.lighting.environment, b.lighting.environment),
            .ground = if_changed(a.lighting.ground, b.lighting.ground),
            .zenith = if_changed(a.lighting.zenith, b.lighting.zenith),
            .camera = a.lighting.zenith == b.lighting.zenith ? std::nullopt : std::optional(b.camera),
            .lens = if_changed(lens_of(a.camera), lens_of(b.camera)),
            .exposure = if_changed(a.look.exposure, b.look.exposure),
            .auto_exposure = if_changed(a.look.auto_exposure, b.look.auto_exposure),
            .cameras = if_changed(a.cameras, b.cameras),
            .transport = if_changed(without_mode(a.transport), without_mode(b.transport))};
}

Edit edit_between(const Document& from, const Document& to) {
    Edit edit = edit_between(from.settings, to.settings);
    edit.objects = changed_among(from.scene.objects, to.scene.objects);
    edit.materials = changed_among(from.scene.materials, to.scene.materials);
    return edit;
}

Edit renumbered(Edit edit, const Renumbering& numbers) {
    edit.objects = renumbered(edit.objects, numbers.objects);
    edit.materials = renumbered(edit.materials, numbers.materials);
    return edit;
}

}  // namespace gnomon
