#include "engine/formats/update.h"

#include <algorithm>
#include <map>

#include "engine/formats/text/encoding.h"
#include "engine/formats/toml/lights.h"
#include "engine/formats/toml/object_names.h"
#include "engine/formats/toml/patch.h"
#include "engine/formats/toml/scene_tables.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {
namespace scene_file {
namespace {

namespace fs = std::filesystem;
using Keys = std::vector<std::string_view>;

/// A key that a file leaves out may take its value from others. Those in `pinned` are spelled out, so that they keep
/// it.
Changes changes_between(const TableText& before, const TableText& after, const Keys& pinned = {}) {
    Changes changes;
    for (const auto& [key, text] : after.entries()) {
        const bool is_same = before.find(key) == text;
        if (!is_same || std::count(pinned.begin(), pinned.end(), key) > 0)
            changes.push_back({std::string(key), text, is_same});
    }
    for (const auto& [key, text] : before.entries()) {
        if (!after.find(key)) changes.push_back({std::string(key)});
    }
    return changes;
}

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
    Update(const fs::path& file, std::string_view text, const Scene& before, const Scene& after)
        : patch_(text),
          old_file_(link_target(before.file)),
          file_(file),
          before_(before),
          after_(after),
          has_new_zenith_(before.zenith != after.zenith),
          has_new_bounds_(bounds_of(before) != bounds_of(after)) {}

    std::string text(const AbsentEdits& absent) {
        update_view();
        update_surroundings();
        update_lights();
        update_cameras();
        update_models();
        update_objects();
        update_materials();
        for (const auto& [name, object] : absent.objects)
            patch_.append("object", changes_between({}, text_of(object, named(name))));
        for (const auto& [name, material] : absent.materials)
            patch_.append("material", changes_between({}, text_of(material, named(name))));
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

    template <class Value>
    void update_table(std::string_view key, const std::optional<Value>& before, const std::optional<Value>& after) {
        const Value& value = after.value();
        update_table(key, text_of(before.value()), text_of(value), unusual_in(value, {}), {}, false);
    }

    void update_view() {
        const Camera& camera = after_.camera.value();
        update_table("camera", text_of(before_.camera.value()), text_of(camera),
                     unusual_in(camera, {"eye", "target", "up", "fov"}), has_new_zenith_ ? Keys{"up"} : Keys{},
                     has_new_zenith_ || has_new_bounds_);
        update_table("render", before_.transport, after_.transport);
        update_table("picture", before_.presentation, after_.presentation);
        if (after_.playhead) {
            const TableText now = playhead_table(after_);
            update_table("animation", before_.playhead ? playhead_table(before_) : TableText(), now, now, {}, false);
        } else if (before_.playhead) {
            root_.push_back({"animation"});
        }
    }

    void update_surroundings() {
        const Environment& environment = after_.environment.value();
        const TableText old_sky = environment_table(old_file_, before_.environment.value());
        const TableText sky = environment_table(file_, environment);
        // Without these two keys, the exposure follows the lights and the bounds, and the sky the exposure.
        const bool has_new_light = before_.lights != after_.lights || has_new_bounds_;
        const bool is_relit =
            has_new_light || before_.exposure != after_.exposure || old_sky.entries() != sky.entries();
        update_table("environment", old_sky, sky, brief_environment_table(file_, environment),
                     old_sky.find("color") != sky.find("color") || old_sky.find("file") != sky.find("file")
                         ? Keys{"kind"}
                         : Keys{},
                     is_relit && environment.intensity != 1);

        const auto numbers_of = [](const Scene& scene) {
            TableText table;
            table("zenith", scene.zenith.value(), a_direction);
            table("exposure", scene.exposure.value(), stops);
            return table;
        };
        const std::vector<Light>& lights = after_.lights.value();
        const bool would_follow = exposure_could_follow(lights) && has_new_light;
        for (const Change& change :
             changes_between(numbers_of(before_), numbers_of(after_),
                             would_follow || (is_relit && after_.exposure != 0.0F) ? Keys{"exposure"} : Keys{}))
            root_.push_back(change);

        if (!after_.ground) {
            if (before_.ground) root_.push_back({"ground"});
            return;
        }
        // `ground = true` lies under whatever there is.
        const TableText ground = text_of(*after_.ground);
        const bool would_move = has_new_zenith_ || has_new_bounds_;
        const Changes changes = changes_between(before_.ground ? text_of(*before_.ground) : TableText(), ground,
                                                would_move ? Keys{"height"} : Keys{});
        if (!changes.empty()) root_.push_back({"ground", ground.as_inline(), false, changes});
    }

    /// It stays at 0 under suns of about the usual strength.
    static bool exposure_could_follow(const std::vector<Light>& lights) {
        return std::any_of(lights.begin(), lights.end(), [](const Light& light) {
            const double strength =
                light.intensity * std::max({light.color.r, light.color.g, light.color.b}) / Light{}.intensity;
            return light.kind != LightKind::sun || strength < 0.25 || strength > 4;
        });
    }

    void update_lights() {
        const std::vector<Light>& before = before_.lights.value();
        const std::vector<Light>& after = after_.lights.value();
        const size_t tables = patch_.names_in("light").size();
        // Without any tables the lights are a model's, or a sun that follows the zenith and goes with the sky.
        const bool has_new_default =
            has_new_zenith_ || before_.environment.value().kind != after_.environment.value().kind;
        if (before == after && !(tables == 0 ? has_new_default : tables == before.size() && has_new_zenith_)) return;
        if (after.empty()) return root_.push_back({"light", "[]"});
        size_t next = 0;
        for (size_t table = 0; table < tables; ++table) {
            const bool is_spare = tables - table > after.size() - next;
            const bool is_gone =
                tables != before.size() || next == after.size() ||
                (is_spare && (before[table].name != after[next].name || before[table].kind != after[next].kind ||
                              (before[table] != after[next] && before[table + 1] == after[next])));
            if (is_gone) {
                patch_.remove("light", table);
            } else if (before[table] != after[next++] || has_new_zenith_) {
                patch_.change("light", table, light_changes(before[table], after[next - 1], has_new_zenith_));
            }
        }
        for (; next < after.size(); ++next) patch_.append("light", changes_between({}, write_light(after[next])));
    }

    void update_cameras() {
        if (before_.cameras == after_.cameras && !has_new_zenith_) return;
        if (after_.cameras.empty()) {
            if (!before_.cameras.empty()) root_.push_back({"named_camera", "[]"});
            return;
        }
        // Without tables they were a model's. A table stays for as long as its name comes next.
        const std::vector<std::string> names = patch_.names_in("named_camera");
        auto next = after_.cameras.begin();
        for (size_t table = 0; table < names.size(); ++table) {
            const auto is_it = [&](const NamedCamera& camera) { return camera.name == names[table]; };
            const auto was = std::find_if(before_.cameras.begin(), before_.cameras.end(), is_it);
            if (next != after_.cameras.end() && is_it(*next)) {
                patch_.change("named_camera", table,
                              changes_between(was == before_.cameras.end() ? TableText() : text_of(*was),
                                              text_of(*next), has_new_zenith_ ? Keys{"up"} : Keys{}));
                ++next;
            } else {
                patch_.remove("named_camera", table);
            }
        }
        for (; next != after_.cameras.end(); ++next)
            patch_.append("named_camera", changes_between({}, brief_camera_table(*next)));
    }

    /// Their paths change when the file is saved in another folder.
    void update_models() {
        const size_t tables = patch_.names_in("model").size();
        for (size_t index = 0; tables == after_.models.size() && index < tables; ++index)
            patch_.change("model", index,
                          changes_between(model_table(old_file_, after_.models[index]),
                                          model_table(file_, after_.models[index])));
    }

    void update_objects() {
        if (before_.objects == after_.objects) return;
        NamedTables tables(patch_, "object", NameIndex(after_.objects), unique_names(after_));
        for (uint32_t index = 0; index < after_.objects.size(); ++index) {
            if (before_.objects.at(index) != after_.objects[index])
                tables.change(index, changes_between(text_of(before_.objects[index]), text_of(after_.objects[index])));
        }
    }

    void update_materials() {
        if (before_.materials == after_.materials) return;
        NamedTables tables(patch_, "material", NameIndex(after_.materials), unique_material_names(after_));
        // The file's own spheres have its first materials.
        const size_t spheres =
            patch_.names_in("sphere").size() == own_sphere_count(after_) ? own_sphere_count(after_) : 0;
        for (uint32_t index = 0; index < after_.materials.size(); ++index) {
            if (before_.materials.at(index) == after_.materials[index]) continue;
            const bool is_spheres = index < spheres && !tables.mention(index);
            const Changes changes = material_changes(before_.materials[index], after_.materials[index], is_spheres);
            is_spheres ? patch_.change("sphere", index, changes) : tables.change(index, changes);
        }
    }

    Patch patch_;
    fs::path old_file_;
    fs::path file_;
    const Scene& before_;
    const Scene& after_;
    bool has_new_zenith_;
    bool has_new_bounds_;
    Changes root_;
};

}  // namespace
}  // namespace scene_file

std::string update_scene_file(const std::filesystem::path& file, std::string_view text, const Scene& before,
                              const Scene& after, const AbsentEdits& absent) {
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

}  // namespace gnomon
