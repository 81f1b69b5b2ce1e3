#include "engine/document/document.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "engine/document/list_matching.h"
#include "engine/formats/environment_file.h"
#include "engine/formats/epw/epw.h"
#include "engine/formats/save.h"
#include "engine/scene/file_settings.h"
#include "engine/settings/keyed_fields.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

uint32_t first_unused_id(const Content& as_read) {
    return static_cast<uint32_t>(std::max(as_read.light_ids.size(), as_read.camera_ids.size()));
}

Content file_layer(Scene scene, Settings settings) {
    settings.look.auto_exposure = !scene.stated->exposure;
    return {std::move(scene), std::move(settings)};
}

/// The IDs of a list in which the window has changed items, removed some, or added some at the end.
template <class Item>
std::vector<uint32_t> ids_after_change(const std::vector<Item>& before, const std::vector<uint32_t>& old_ids,
                                       const std::vector<Item>& after, uint32_t& next_id) {
    std::vector<uint32_t> ids;
    for (size_t index = 0; index < before.size() && ids.size() < after.size(); ++index) {
        const bool may_be_removed = before.size() - index > after.size() - ids.size();
        if (!may_be_removed || before[index] == after[ids.size()]) ids.push_back(old_ids[index]);
    }
    while (ids.size() < after.size()) ids.push_back(next_id++);
    return ids;
}

/// Whether each coordinate has at most nine significant digits. Flying leaves sixteen.
bool looks_typed(const dvec3& point) {
    const auto is_short = [](double x) { return fmt::format("{:.14e}", std::abs(x)).substr(10, 6) == "000000"; };
    return is_short(point.x) && is_short(point.y) && is_short(point.z);
}

std::string text_on_disk(const fs::path& file) {
    std::error_code unknown;
    return fs::is_regular_file(file, unknown) ? read_file(file) : "";
}

}  // namespace

Document::Document(Scene as_read, Settings settings) : shown_(file_layer(std::move(as_read), std::move(settings))) {
    layers_.file = std::make_shared<Content>(shown_);
    layers_.next_id = first_unused_id(shown_);
}

void Document::override_with(Scene scene, Settings settings) {
    Content overridden(std::move(scene), std::move(settings));
    number_overridden_lights(overridden);
    Edit edit = settings_edit(shown_, overridden);
    edit.add_changes({OwnerKind::playhead}, shown_.record({OwnerKind::playhead}),
                     overridden.record({OwnerKind::playhead}));
    for (uint32_t index = 0; index < shown_.scene.objects.size(); ++index)
        edit.add_changes(index, shown_.scene.objects[index], overridden.scene.objects.at(index));
    for (FieldEdit& each : edit.fields) layers_.options.emplace(each.path, std::move(each.value));
    shown_ = std::move(overridden);
}

/// An option's sun is the file's sun, changed. An option's lamp is a new one, and does not take the place of the
/// file's.
void Document::number_overridden_lights(Content& overridden) {
    const std::vector<Light>& own = shown_.settings.lighting.lights;
    const std::vector<Light>& lights = overridden.settings.lighting.lights;
    const bool is_posed = overridden.scene.playhead != shown_.scene.playhead && !shown_.scene.attached_nodes.empty();
    auto next = own.begin();
    for (size_t index = 0; index < lights.size(); ++index) {
        const Light& light = lights[index];
        next = std::find_if(next, own.end(), [&](const Light& each) {
            const bool is_moved = is_posed && each.name == light.name && each.kind == light.kind;
            return each == light || is_moved || (each.kind == LightKind::sun && light.kind == LightKind::sun);
        });
        overridden.light_ids[index] =
            next != own.end() ? static_cast<uint32_t>(next++ - own.begin()) : layers_.next_id++;
    }
}

Edit Document::apply(const Edit& edit) {
    // All old values are read first, as removing a light or a table takes its other rows along.
    Edit inverse;
    inverse.fields.reserve(edit.fields.size());
    for (const FieldEdit& each : edit.fields) inverse.fields.push_back({each.path, shown_.get(each.path)});
    for (const FieldEdit& each : edit.fields) shown_.set(each.path, each.value);
    std::erase_if(inverse.fields, [&](const FieldEdit& old) {
        const FieldValue value = shown_.get(old.path);
        if (value != old.value) layers_.set_edit(old.path, value);
        return value == old.value;
    });
    if (shown_.settings.light >= shown_.settings.lighting.lights.size()) shown_.settings.light = 0;
    return inverse;
}

Edit Document::change(Settings settings) {
    Content next;
    next.light_ids =
        ids_after_change(shown_.settings.lighting.lights, shown_.light_ids, settings.lighting.lights, layers_.next_id);
    next.camera_ids = ids_after_change(shown_.settings.cameras, shown_.camera_ids, settings.cameras, layers_.next_id);
    next.settings = std::move(settings);
    Edit inverse = apply(settings_edit(shown_, next));
    if (next.settings.light >= next.settings.lighting.lights.size()) next.settings.light = 0;
    shown_.settings = std::move(next.settings);
    return inverse;
}

bool Document::is_unsaved() const {
    const auto is_undoable = [](const auto& edit) { return field_of(edit.first).is_undoable; };
    return !layers_.absent_edits.empty() || std::any_of(layers_.edits.begin(), layers_.edits.end(), is_undoable);
}

std::string Document::subject_of(const FieldPath& path) const {
    const auto& [kind, item, key] = path.owner;
    if (kind == OwnerKind::slider) return "the slider " + key;
    if (kind == OwnerKind::launch) return "the launch of " + (key == all_kernels ? "all kernels" : key);
    if (kind == OwnerKind::object) return scene().objects.at(item).name;
    if (kind == OwnerKind::material) return "the material " + scene().materials.at(item).name;
    if (path.owner.is_removable()) {
        const std::optional<size_t> index = shown_.index_of(path.owner);
        if (kind == OwnerKind::named_camera) return index ? settings().cameras[*index].name : "a named camera";
        if (!index) return "a light";
        const std::string& name = settings().lighting.lights[*index].name;
        return name.empty() ? fmt::format("light {}", *index) : name;
    }
    const Field& field = field_of(path);
    const bool goes_by_table =
        is_of_kernel(field) || (!is_plain(field) && !field.table().empty() && field.table() != "camera");
    std::string subject(!field.tie.empty() ? field.tie : goes_by_table ? field.table() : field.name());
    std::replace(subject.begin(), subject.end(), '_', ' ');
    return "the " + subject;
}

bool Document::has_changed_on_disk() const try {
    if (scene().stated->text.empty()) return false;
    // A file that is gone or empty holds nothing that could be lost.
    const std::string text = text_on_disk(scene().file);
    return !text.empty() && text != scene().stated->text;
} catch (const Error&) {
    return true;  // reading it again tells the cause
}

std::vector<std::string> Document::conflicts() const {
    std::set<std::string> subjects;
    for (const FieldPath& path : layers_.conflicts) {
        if (layers_.edits.contains(path)) subjects.insert(subject_of(path));
    }
    return {subjects.begin(), subjects.end()};
}

bool Document::would_replace_typed_camera() const {
    const auto moves_camera = [&](const auto& edit) {
        return is_camera_pose(edit.first) && edit.second != layers_.file->get(edit.first);
    };
    const Camera& own = layers_.file->settings.camera;
    return std::any_of(layers_.edits.begin(), layers_.edits.end(), moves_camera) &&
           (layers_.has_new_camera || (looks_typed(own.eye) && looks_typed(own.target))) &&
           has_camera_table(scene().stated->text);
}

Layer Document::fields_to_save(SaveScope scope) const {
    Layer fields = layers_.edits;
    if (scope == SaveScope::everything) fields.insert(layers_.options.begin(), layers_.options.end());
    if (scope == SaveScope::edits_but_camera)
        std::erase_if(fields, [](const auto& each) { return is_camera_pose(each.first); });
    return with_covered_rows(fields, *layers_.file, shown_);
}

bool Document::would_fix_exposure(SaveScope scope) const {
    if (scope == SaveScope::everything) return true;
    const Content after = with_layer(*layers_.file, fields_to_save(scope));
    return after.settings.lighting == settings().lighting && after.settings.look.exposure == settings().look.exposure &&
           (scene().stated->text.empty() || spells_out_exposure(*layers_.file, after));
}

void Document::save(const fs::path& file, SaveScope scope) {
    if (std::error_code unknown; fs::equivalent(file, scene().file, unknown) && has_changed_on_disk())
        fail("cannot save {}: it has changed on disk since it was read", file.string());
    const Layer written = fields_to_save(scope);
    const auto after = std::make_shared<Content>(with_layer(*layers_.file, written));
    // The file holds neither the watch that is shown nor the kernel's earlier version.
    if (written.contains(setting_path("picture.view")) && is_users(after->settings.view))
        after->settings.view = View::kernel;
    // The window refits the ground to a new up axis, but it cannot reach a ground that an option hides.
    if (Lighting& lighting = after->settings.lighting;
        lighting.ground && !settings().lighting.ground && lighting.zenith != layers_.file->settings.lighting.zenith)
        lighting.ground->height = ground_under(bounds_of(after->scene), lighting.zenith).height;

    std::string text = scene().stated->text;
    const bool is_new = text.empty();
    if (!is_new) text = update_scene_file(file, text, *layers_.file, *after, layers_.absent_edits);
    after->scene.file = file;
    if (is_new) {
        save_scene(file, after->scene, after->settings);
        text = read_file(file);
        if (!layers_.absent_edits.empty()) text = update_scene_file(file, text, *after, *after, layers_.absent_edits);
    }
    const auto stated = std::make_shared<FileSettings>(*stated_by(after->settings));
    stated->text = std::move(text);
    shown_.scene.stated = after->scene.stated = stated;
    shown_.scene.file = file;

    layers_.file = after;
    for (const auto& [path, value] : written) {
        layers_.options.erase(path);
        layers_.edits.erase(path);
        // A conflict whose edit was undone stays, since redo would bring that edit back.
        layers_.conflicts.erase(path);
        if (is_camera_pose(path)) layers_.has_new_camera = false;
    }
    layers_.absent_edits.clear();
}

Merge Document::reload(Scene as_read, double aspect) {
    Settings settings = settings_for(as_read, aspect);
    // A default camera stays where it is, although the model may have changed its size.
    if (const Settings& old = layers_.file->settings;
        !as_read.stated->camera && settings.lighting.zenith == old.lighting.zenith)
        std::tie(settings.camera.eye, settings.camera.target) = std::tie(old.camera.eye, old.camera.target);
    const auto file = std::make_shared<Content>(file_layer(std::move(as_read), std::move(settings)));
    Merge merge(layers_, shown_, file, first_unused_id(*file));
    Content content = merge.layers().flattened();
    layers_ = merge.layers();

    // The members without a row stay as they are.
    Settings kept = std::move(shown_.settings);
    for (const Row<Settings>& row : rows_of<Settings>()) row.set(kept, row.get(content.settings));
    kept.lighting.lights = std::move(content.settings.lighting.lights);
    kept.cameras = std::move(content.settings.cameras);
    kept.kernel.values = std::move(content.settings.kernel.values);
    kept.launch.kernels = std::move(content.settings.launch.kernels);
    kept.launch.every_kernel = std::move(content.settings.launch.every_kernel);
    if (kept.light >= kept.lighting.lights.size()) kept.light = 0;
    content.settings = std::move(kept);
    shown_ = std::move(content);
    return merge;
}

Layers Document::unsaved_work() const {
    return {.file = layers_.file,
            .edits = with_covered_rows(layers_.edits, *layers_.file, shown_),
            .absent_edits = layers_.absent_edits,
            .conflicts = layers_.conflicts,
            .has_new_camera = layers_.has_new_camera,
            .next_id = layers_.next_id};
}

/// The earlier run may have edited a light that an option added, and this run may have the same option.
std::map<OwnerId, uint32_t> Document::match_with_options(const Layers& restored) const {
    const Content content = restored.flattened();
    const auto not_in_file = [&](std::vector<uint32_t> ids) {
        std::erase_if(ids, [&](uint32_t id) { return layers_.file->index_of({OwnerKind::light, id}).has_value(); });
        return ids;
    };
    const std::vector<uint32_t> restored_ids = not_in_file(content.light_ids);
    const std::vector<uint32_t> option_ids = not_in_file(shown_.light_ids);
    const std::vector<std::optional<size_t>> matches =
        match_items(OwnerKind::light, records_of(content, OwnerKind::light, restored_ids),
                    records_of(shown_, OwnerKind::light, option_ids));
    std::map<OwnerId, uint32_t> ids;
    for (size_t index = 0; index < matches.size(); ++index) {
        if (matches[index]) ids[{OwnerKind::light, restored_ids[index]}] = option_ids[*matches[index]];
    }
    return ids;
}

Edit Document::restore(const Layers& work) {
    const Merge merge(work, work.flattened(), layers_.file, layers_.next_id);
    const Layers& restored = merge.layers();
    const std::map<OwnerId, uint32_t> option_ids = match_with_options(restored);
    Edit edit;
    for (const auto& [path, value] : restored.edits) {
        FieldEdit& own = edit.fields.emplace_back(FieldEdit{path, value});
        if (const auto id = option_ids.find(path.owner); id != option_ids.end()) own.path.owner.item = id->second;
        if (MapFile* file = std::get_if<MapFile>(&own.value)) file->map = load_environment(file->map->file);
        if (WeatherFile* file = std::get_if<WeatherFile>(&own.value); file != nullptr && !file->file.empty())
            file->weather = load_weather(file->file, file->shift);
    }
    Edit inverse = apply(edit);
    // That leaves out the fields that an option hides, or has set to the same value. They must be saved all the same.
    for (const FieldEdit& each : edit.fields) layers_.edits.insert_or_assign(each.path, each.value);
    layers_.absent_edits.insert(layers_.absent_edits.end(), restored.absent_edits.begin(), restored.absent_edits.end());
    layers_.conflicts.insert(restored.conflicts.begin(), restored.conflicts.end());
    layers_.next_id = restored.next_id;
    layers_.has_new_camera = layers_.has_new_camera || restored.has_new_camera;
    return inverse;
}

}  // namespace gnomon
