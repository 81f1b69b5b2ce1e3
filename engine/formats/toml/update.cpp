#include "engine/formats/update.h"

#include <algorithm>
#include <map>

#include "engine/formats/toml/kernel_tables.h"
#include "engine/formats/toml/lights.h"
#include "engine/formats/toml/object_names.h"
#include "engine/formats/toml/patch.h"
#include "engine/formats/toml/scene_tables.h"
#include "engine/formats/toml/study.h"
#include "engine/support/encoding.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {
namespace scene_file {
namespace {

namespace fs = std::filesystem;
using Keys = std::vector<std::string_view>;

Changes light_changes(const Light& before, const Light& after, bool has_new_zenith) {
    const bool is_sun = after.kind == LightKind::sun;
    Keys pinned;
    if (!is_sun && (before.position != after.position || before.kind != after.kind)) pinned = {"position", "intensity"};
    if (is_sun ? !after.place : has_new_zenith) pinned.emplace_back("direction");
    if (before.inner_angle != after.inner_angle || before.outer_angle != after.outer_angle)
        pinned.insert(pinned.end(), {"inner_angle", "outer_angle"});
    Changes changes = changes_between(light_table(before), light_table(after), pinned);
    for (Change& change : changes) {
        if (change.key == "place" && before.place && after.place)
            change.inner = changes_between(place_table(*before.place), place_table(*after.place));
    }
    return changes;
}

Changes material_changes(const Material& before, const Material& after, bool is_spheres) {
    Keys pinned;
    if (before.alpha != after.alpha) pinned = {"alpha_mode"};
    if (is_spheres && before.transmission != after.transmission)
        pinned.insert(pinned.end(), {"color", "roughness", "specular"});
    if (is_spheres &&
        (before.metallic != after.metallic || before.roughness != after.roughness || before.ior != after.ior))
        pinned.emplace_back("specular");
    return changes_between(text_of(before), text_of(after), pinned);
}

/// A default exposure depends on the lights and on the bounds.
bool has_new_light(const Content& before, const Content& after) {
    return before.settings.lighting.lights != after.settings.lighting.lights ||
           bounds_of(before.scene) != bounds_of(after.scene);
}

bool is_relit(const Content& before, const Content& after) {
    const Look& was = before.settings.look;
    const Look& now = after.settings.look;
    return has_new_light(before, after) || was.exposure != now.exposure || was.auto_exposure != now.auto_exposure ||
           before.settings.lighting.environment != after.settings.lighting.environment;
}

/// A default exposure stays at 0 under suns of about the usual strength.
bool exposure_could_follow(const std::vector<Light>& lights) {
    return std::any_of(lights.begin(), lights.end(), [](const Light& light) {
        const double strength =
            light.intensity * std::max({light.color.r, light.color.g, light.color.b}) / Light{}.intensity;
        return light.kind != LightKind::sun || strength < 0.25 || strength > 4;
    });
}

/// The [[object]] or [[material]] tables, of which a later one overrides an earlier.
class NamedTables {
public:
    NamedTables(Patch& patch, std::string_view key, const NameIndex& index, std::vector<std::string> names)
        : patch_(patch), key_(key), names_(std::move(names)) {
        size_t table = 0;
        for (const std::string& name : patch.names_in(key)) {
            const std::vector<uint32_t> found = index.called(name);
            for (const uint32_t item : found) last_[item] = found.size() == 1 ? std::optional(table) : std::nullopt;
            ++table;
        }
    }

    bool mention(uint32_t item) const { return last_.contains(item); }

    void change(uint32_t item, Changes changes) {
        if (changes.empty()) return;
        if (const std::optional<size_t> table = last_[item]) return patch_.change(key_, *table, changes);
        changes.insert(changes.begin(), changes_between({}, named(names_[item])).front());
        patch_.append(key_, changes);
    }

private:
    Patch& patch_;
    std::string_view key_;
    std::vector<std::string> names_;
    /// The last table that names an item, unless that names others too.
    std::map<uint32_t, std::optional<size_t>> last_;
};

class Update {
public:
    Update(const fs::path& file, std::string_view text, const Content& before, const Content& after)
        : patch_(text),
          old_file_(link_target(before.scene.file)),
          file_(file),
          before_(before),
          after_(after),
          has_new_zenith_(before.settings.lighting.zenith != after.settings.lighting.zenith),
          has_new_bounds_(bounds_of(before.scene) != bounds_of(after.scene)) {}

    std::string text(const std::vector<AbsentEdit>& absent) {
        update_camera();
        update_plain_settings();
        update_study();
        update_kernel_tables({old_file_, before_.settings}, {file_, after_.settings}, patch_, root_);
        update_playhead();
        update_sky_and_exposure();
        update_ground();
        update_lights();
        update_named_cameras();
        update_models();
        update_objects();
        update_materials();
        add_absent(absent);
        patch_.change(root_);
        return patch_.result();
    }

private:
    /// `brief` is written if the key holds no table yet. With `pin`, that is done for an absent key even if nothing
    /// differs.
    void update_table(std::string_view key, const TableText& before, const TableText& after, const TableText& brief,
                      const Keys& pinned, bool pin) {
        const bool is_same = before.entries() == after.entries();
        if (!is_same || pin)
            root_.push_back({std::string(key), brief.as_inline(), is_same, changes_between(before, after, pinned)});
    }

    void update_camera() {
        const Camera& camera = after_.settings.camera;
        update_table("camera", text_of(before_.settings.camera), text_of(camera),
                     unusual_in(camera, {"eye", "target", "up", "fov"}), has_new_zenith_ ? Keys{"up"} : Keys{},
                     has_new_zenith_ || has_new_bounds_);
    }

    /// The top level's are left to `update_sky_and_exposure`.
    void update_plain_settings() {
        for (const std::string_view key : plain_tables()) {
            const TableText before = text_of(before_.settings, {}, key);
            const TableText after = text_of(after_.settings, {}, key);
            TableText changed = after;
            // Without a key of its own, the view follows whether there is a kernel.
            const bool has_kernel = !after_.settings.kernel.file.empty();
            const bool pins_view = key == "picture" && has_kernel == before_.settings.kernel.file.empty() &&
                                   has_kernel != (after_.settings.view == View::kernel);
            const Keys pinned = pins_view ? Keys{"view"} : Keys{};
            changed.drop_same(before, pinned);
            if (!key.empty()) update_table(key, before, after, changed, pinned, pins_view);
        }
    }

    void update_study() {
        const Changes changes = changes_between(study_table(old_file_, before_.scene, before_.settings),
                                                study_table(file_, after_.scene, after_.settings));
        if (changes.empty()) return;
        patch_.names_in("study").empty() ? patch_.add_table("study", changes) : patch_.change("study", 0, changes);
    }

    void update_playhead() {
        const TableText after = text_of(after_.scene, {}, "animation");
        if (after_.scene.playhead) {
            update_table("animation", text_of(before_.scene, {}, "animation"), after, after, {}, false);
        } else if (before_.scene.playhead) {
            root_.push_back({"animation"});
        }
    }

    void update_sky_and_exposure() {
        const Settings& before = before_.settings;
        const Settings& after = after_.settings;
        const Environment& environment = after.lighting.environment;
        const TableText old_sky = environment_table(old_file_, before.lighting.environment);
        const TableText sky = environment_table(file_, environment);
        // Without a key of its own, the sky's intensity follows the exposure.
        update_table("environment", old_sky, sky, brief_environment_table(file_, environment),
                     old_sky.find("color") != sky.find("color") || old_sky.find("file") != sky.find("file")
                         ? Keys{"kind"}
                         : Keys{},
                     is_relit(before_, after_) && environment.intensity != 1);

        // The window adapts the exposure only where the file has none.
        const bool is_fixed = spells_out_exposure(before_, after_);
        const bool drops_exposure = after.look.auto_exposure && !before.look.auto_exposure && !is_fixed;
        const Keys pinned = drops_exposure || is_fixed ? Keys{"exposure"} : Keys{};
        for (const Change& change : changes_between(text_of(before), text_of(after), pinned))
            root_.push_back(drops_exposure && change.key == "exposure" ? Change{change.key} : change);
    }

    void update_ground() {
        const std::optional<Ground>& before = before_.settings.lighting.ground;
        const std::optional<Ground>& after = after_.settings.lighting.ground;
        if (!after) {
            if (before) root_.push_back({"ground"});
            return;
        }
        // `ground = true` lies under whatever there is.
        const bool would_move = has_new_zenith_ || has_new_bounds_;
        const TableText ground = text_of(*after);
        const Changes changes =
            changes_between(before ? text_of(*before) : TableText(), ground, would_move ? Keys{"height"} : Keys{});
        if (!changes.empty()) root_.push_back({"ground", ground.as_inline(), false, changes});
    }

    /// Makes the tables of [[key]] those of the lights or the named cameras. A table belongs to the item that had its
    /// index. `changes_to` is given an item's index before and after, and `new_table` the latter.
    void update_list(std::string_view key, OwnerKind kind, const std::function<Changes(size_t, size_t)>& changes_to,
                     const std::function<TableText(size_t)>& new_table) {
        const std::vector<uint32_t>& old_ids = before_.ids(kind);
        const std::vector<uint32_t>& ids = after_.ids(kind);
        // Without tables, the items were a model's or a default.
        const bool has_tables = !patch_.names_in(key).empty();
        if (ids.empty() && !has_tables) return root_.push_back({std::string(key), "[]"});
        for (size_t table = 0; has_tables && table < old_ids.size(); ++table) {
            if (!after_.index_of({kind, old_ids[table]})) patch_.remove(key, table);
        }
        for (size_t index = 0; index < ids.size(); ++index) {
            const std::optional<size_t> table = has_tables ? before_.index_of({kind, ids[index]}) : std::nullopt;
            if (table) {
                patch_.change(key, *table, changes_to(*table, index));
            } else {
                const auto next = std::upper_bound(old_ids.begin(), old_ids.end(), ids[index]);
                patch_.insert(key, static_cast<size_t>(next - old_ids.begin()), changes_between({}, new_table(index)));
            }
        }
    }

    void update_lights() {
        const Lighting& before = before_.settings.lighting;
        const Lighting& after = after_.settings.lighting;
        // The default sun follows the zenith, and goes with the sky.
        const bool has_new_default =
            has_new_zenith_ || (before.environment.kind != after.environment.kind && patch_.names_in("light").empty());
        if (before.lights == after.lights && !has_new_default) return;
        update_list(
            "light", OwnerKind::light,
            [&](size_t from, size_t to) {
                const bool is_same = before.lights[from] == after.lights[to] && !has_new_zenith_;
                return is_same ? Changes() : light_changes(before.lights[from], after.lights[to], has_new_zenith_);
            },
            [&](size_t index) { return write_light(after.lights[index]); });
    }

    void update_named_cameras() {
        const std::vector<NamedCamera>& before = before_.settings.cameras;
        const std::vector<NamedCamera>& after = after_.settings.cameras;
        if (before == after && (!has_new_zenith_ || after.empty())) return;
        update_list(
            "named_camera", OwnerKind::named_camera,
            [&](size_t from, size_t to) {
                return changes_between(text_of(before[from]), text_of(after[to]),
                                       has_new_zenith_ ? Keys{"up"} : Keys{});
            },
            [&](size_t index) { return brief_camera_table(after[index]); });
    }

    /// Their paths change when the file is saved in another folder.
    void update_models() {
        const size_t tables = patch_.names_in("model").size();
        for (size_t index = 0; tables == after_.scene.models.size() && index < tables; ++index)
            patch_.change("model", index,
                          changes_between(model_table(old_file_, after_.scene.models[index]),
                                          model_table(file_, after_.scene.models[index])));
    }

    void update_objects() {
        if (before_.scene.objects == after_.scene.objects) return;
        NamedTables tables(patch_, "object", NameIndex(after_.scene.objects), unique_names(after_.scene));
        for (uint32_t index = 0; index < after_.scene.objects.size(); ++index) {
            if (before_.scene.objects.at(index) != after_.scene.objects[index])
                tables.change(index, changes_between(text_of(before_.scene.objects[index]),
                                                     text_of(after_.scene.objects[index])));
        }
    }

    void update_materials() {
        if (before_.scene.materials == after_.scene.materials) return;
        NamedTables tables(patch_, "material", NameIndex(after_.scene.materials), unique_material_names(after_.scene));
        // The file's own spheres have its first materials.
        const size_t spheres =
            patch_.names_in("sphere").size() == own_sphere_count(after_.scene) ? own_sphere_count(after_.scene) : 0;
        for (uint32_t index = 0; index < after_.scene.materials.size(); ++index) {
            if (before_.scene.materials.at(index) == after_.scene.materials[index]) continue;
            const bool is_spheres = index < spheres && !tables.mention(index);
            const Changes changes =
                material_changes(before_.scene.materials[index], after_.scene.materials[index], is_spheres);
            is_spheres ? patch_.change("sphere", index, changes) : tables.change(index, changes);
        }
    }

    /// One table for each name. It comes last, and so overrides any other.
    void add_absent(const std::vector<AbsentEdit>& edits) {
        std::map<std::pair<OwnerKind, std::string>, TableText> tables;
        for (const AbsentEdit& edit : edits) {
            TableText& table = tables.try_emplace({edit.kind, edit.name}, named(edit.name)).first->second;
            table.add(field_of(edit.kind, edit.row), edit.value);
        }
        for (const auto& [owner, table] : tables)
            patch_.append(owner.first == OwnerKind::object ? "object" : "material", changes_between({}, table));
    }

    Patch patch_;
    fs::path old_file_;
    fs::path file_;
    const Content& before_;
    const Content& after_;
    bool has_new_zenith_;
    bool has_new_bounds_;
    Changes root_;
};

}  // namespace
}  // namespace scene_file

std::string update_scene_file(const std::filesystem::path& file, std::string_view text, const Content& before,
                              const Content& after, const std::vector<AbsentEdit>& absent) {
    std::string updated = text.starts_with("\xEF\xBB\xBF") ? "\xEF\xBB\xBF" : "";
    try {
        std::string storage;
        updated += scene_file::Update(link_target(file), decode_text(text, storage), before, after).text(absent);
        // Rather no saving than a file that does not open.
        const scene_file::Patch check(decode_text(updated, storage));
    } catch (const std::runtime_error& error) {
        fail("cannot save {}: {}", file.string(), error.what());
    }
    write_file(file, updated);
    return updated;
}

bool spells_out_exposure(const Content& before, const Content& after) {
    const Settings& settings = after.settings;
    const bool could_follow = scene_file::exposure_could_follow(settings.lighting.lights);
    if (settings.look.auto_exposure != before.settings.look.auto_exposure)
        return !settings.look.auto_exposure || could_follow || settings.look.exposure != 0;
    return (could_follow && scene_file::has_new_light(before, after)) ||
           (settings.look.exposure != 0 && scene_file::is_relit(before, after));
}

bool has_camera_table(std::string_view text) {
    std::string storage;
    return !scene_file::Patch(decode_text(text, storage)).names_in("camera").empty();
}

}  // namespace gnomon
