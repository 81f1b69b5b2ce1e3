#include "engine/document/stored.h"

#include "engine/formats/save.h"
#include "engine/formats/toml/object_names.h"
#include "engine/formats/toml/table_text.h"
#include "engine/formats/update.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

/// Empty for a model, and for a file that is gone.
std::string text_of(const fs::path& file) {
    std::error_code unknown;
    return lower_extension(file) == ".toml" && fs::is_regular_file(file, unknown) ? read_file(file) : "";
}

/// One part of the settings, as the files had it, as they have it now, as it is without the user's edits, and with
/// them. Returns false if both sides changed it.
template <class Value>
bool merge(const Value& was, const Value& now, Value& clean, Value& own) {
    if (was == now) return true;
    if (own == clean) own = now;
    clean = now;
    return own == now;
}

/// A map that is read again is the same one as before.
void renew_map(const Environment& now, Environment& environment) {
    if (now.map && environment.map && now.map->file == environment.map->file) environment.map = now.map;
}

void merge_settings(Settings was, const Settings& now, Settings& clean, Settings& own, Names& conflicts) {
    const auto merge_part = [&](std::string_view name, const auto& part_of) {
        Settings copy = now;
        if (!merge(part_of(was), part_of(copy), part_of(clean), part_of(own))) conflicts.emplace_back(name);
    };
    for (Settings* each : {&was, &clean, &own}) renew_map(now.lighting.environment, each->lighting.environment);
    const size_t lights = now.lighting.lights.size();
    if (was.lighting.lights.size() == lights && clean.lighting.lights.size() == lights &&
        own.lighting.lights.size() == lights) {
        for (size_t at = 0; at < lights; ++at)
            merge_part(
                fmt::format("light {}", at), [&](Settings & each) -> auto& { return each.lighting.lights[at]; });
    } else {
        merge_part(
            "the lights", [](Settings & each) -> auto& { return each.lighting.lights; });
    }
    merge_part(
        "the sky", [](Settings & each) -> auto& { return each.lighting.environment; });
    merge_part(
        "the ground", [](Settings & each) -> auto& { return each.lighting.ground; });
    merge_part(
        "the up axis", [](Settings & each) -> auto& { return each.lighting.zenith; });
    merge_part(
        "the exposure", [](Settings & each) -> auto& { return each.look.exposure; });
    merge_part(
        "the named cameras", [](Settings & each) -> auto& { return each.cameras; });
    // The ways of looking are no edits, so the file's new ones are always taken.
    clean.transport.mode = own.transport.mode;
    merge_part(
        "the path settings", [](Settings & each) -> auto& { return each.transport; });
    const auto take = [](const auto& before, const auto& after, auto& value) {
        if (before != after) value = after;
    };
    take(was.view, now.view, own.view);
    take(was.look.tone_map, now.look.tone_map, own.look.tone_map);
    take(was.samples, now.samples, own.samples);
    take(was.floor, now.floor, own.floor);
    take(was.unit, now.unit, own.unit);
    take(was.north, now.north, own.north);
    if (was.look.exposure != now.look.exposure) clean.look.auto_exposure = own.look.auto_exposure = false;
    if (own.light >= own.lighting.lights.size()) own.light = 0;
}

/// Whether a scene file would say the same of both.
template <class Item>
bool are_alike(const Item& a, const Item& b) {
    return scene_file::text_of(a).entries() == scene_file::text_of(b).entries();
}

/// Adds the edited items to `aside`, and takes from that those which `now` has.
template <class Item>
std::map<uint32_t, Item> carry(const std::map<uint32_t, Item>& edited, const Names& names, const std::vector<Item>& was,
                               const std::vector<Item>& now, std::map<std::string, Item>& aside, Names& conflicts) {
    const NameIndex index(now);
    for (const auto& [number, item] : edited) {
        aside[names[number]] = item;
        for (const uint32_t found : index.called(names[number])) {
            if (!are_alike(was[number], now[found]) && !are_alike(item, now[found])) conflicts.push_back(item.name);
        }
    }
    std::map<uint32_t, Item> carried;
    std::erase_if(aside, [&](const auto& entry) {
        const std::vector<uint32_t> found = index.called(entry.first);
        for (const uint32_t number : found) carried[number] = entry.second;
        return !found.empty();
    });
    return carried;
}

}  // namespace

Stored::Stored(Scene as_read, Document document)
    : on_disk_(std::move(as_read)), text_(text_of(on_disk_.file)), clean_(std::move(document)) {}

bool Stored::has_changed_on_disk() const try {
    const std::string text = text_of(on_disk_.file);
    return !text.empty() && (has_conflict_ || text != text_);
} catch (const Error&) {
    return true;  // saving says why it cannot be read
}

void Stored::save(const fs::path& file, Document& document, double aspect) {
    Scene scene = scene_to_save(document);
    std::error_code unknown;
    const std::string text = fs::equivalent(file, on_disk_.file, unknown) ? text_of(file) : text_;
    if (text.empty()) {
        // With no exposure in the file, the window will go on setting it.
        Scene written = scene;
        if (document.settings.look.auto_exposure && scene.exposure == 0.0F) written.exposure.reset();
        save_scene(file, written);
        scene.file = file;
        text_ = set_aside_.empty() ? text_of(file) : update_scene_file(file, text_of(file), scene, scene, set_aside_);
    } else {
        text_ =
            update_scene_file(file, text, scene_to_save({on_disk_, settings_for(on_disk_, aspect)}), scene, set_aside_);
        scene.file = file;
    }
    on_disk_ = document.scene = std::move(scene);
    clean_ = document;
    set_aside_ = {};
    has_conflict_ = false;
}

Edit Stored::carried_over(const Document& document, const Scene& as_read, Names& conflicts) {
    // What options changed is carried too.
    const Edit edits = edit_between({on_disk_, document.settings}, document);
    return {.objects = carry(edits.objects, unique_names(on_disk_), on_disk_.objects, as_read.objects,
                             set_aside_.objects, conflicts),
            .materials = carry(edits.materials, unique_material_names(on_disk_), on_disk_.materials, as_read.materials,
                               set_aside_.materials, conflicts)};
}

Names Stored::reload(Scene as_read, Document& document) {
    const Settings now = settings_for(as_read, 1);
    const std::string text = text_of(as_read.file);
    Names conflicts;
    merge_settings(settings_for(on_disk_, 1), now, clean_.settings, document.settings, conflicts);
    const Edit edits = carried_over(document, as_read, conflicts);
    const Edit of_options =
        renumbered({.objects = edit_between({on_disk_, clean_.settings}, clean_).objects}, {on_disk_, as_read});
    clean_.scene = document.scene = as_read;
    clean_.apply(of_options);
    document.apply(edits);

    // The camera stays where it is, so one that was moved in the file is not written over unless the user moves too.
    if (on_disk_.camera && as_read.camera) as_read.camera = on_disk_.camera;
    on_disk_ = std::move(as_read);
    text_ = text;
    has_conflict_ = has_conflict_ || !conflicts.empty();
    return conflicts;
}

}  // namespace gnomon
