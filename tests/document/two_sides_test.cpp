// Edits in the window, edits on disk, options, undo, reloads, crashes and saves, in random orders. The test keeps its
// own books of what each side has changed, and writes the file with its own code.
#include <fmt/format.h>

#include "engine/scene/file_settings.h"
#include "tests/document/editing.h"
#include "tests/support/shapes.h"

namespace gnomon::test {
namespace {

/// A sample of a document's fields, by owner and name. A lamp or a camera that is absent has no entries.
using Key = std::pair<std::string, std::string>;
using Sample = std::map<Key, double>;
using Maybe = std::optional<double>;

Maybe find_in(const Sample& sample, const Key& key) {
    const auto found = sample.find(key);
    return found == sample.end() ? Maybe() : found->second;
}

void put(Sample& sample, const Key& key, Maybe value) {
    sample.erase(key);
    if (value) sample[key] = *value;
}

bool is_item(const Key& key) {
    return key.first.starts_with("lamp") || key.first.starts_with("view");
}

std::set<Key> differing(const Sample& a, const Sample& b) {
    std::set<Key> keys;
    for (const Sample* side : {&a, &b}) {
        for (const auto& [key, value] : *side) {
            if (find_in(a, key) != find_in(b, key)) keys.insert(key);
        }
    }
    return keys;
}

Sample sample_of(const Document& document) {
    const Settings& settings = document.settings();
    Sample sample{{{"scene", "bounces"}, static_cast<double>(settings.transport.bounces)},
                  {{"scene", "north"}, settings.north},
                  {{"scene", "fov"}, settings.camera.fov},
                  {{"paint", "ior"}, document.scene().materials.at(0).ior},
                  {{"paint", "volume_distance"}, document.scene().materials[0].volume_distance}};
    for (const Object& object : document.scene().objects)
        sample.insert({{{object.name, "offset"}, object.offset.x}, {{object.name, "rotate"}, object.rotate.x}});
    for (const Light& lamp : settings.lighting.lights)
        sample.insert({{{lamp.name, "position"}, lamp.position.x}, {{lamp.name, "intensity"}, lamp.intensity}});
    for (const auto& [name, camera] : settings.cameras)
        sample.insert({{{name, "eye"}, camera.eye.x}, {{name, "fov"}, camera.fov}});
    return sample;
}

std::string toml_of(const Sample& sample) {
    const auto at = [&](const std::string& owner, const char* name) { return sample.at({owner, name}); };
    std::string lamps;
    std::string views;
    std::string objects;
    for (const auto& [key, value] : sample) {
        const auto& [owner, name] = key;
        if (name == "position") {
            lamps += fmt::format("{{ kind = 'point', name = '{}', position = [{}, 9, 0], intensity = {} }},\n", owner,
                                 value, at(owner, "intensity"));
        }
        if (name == "eye")
            views += fmt::format("[[named_camera]]\nname = '{}'\neye = [{}, 0, 1]\nfov = {}\n", owner, value,
                                 at(owner, "fov"));
        if (name == "offset") {
            objects += fmt::format("[[object]]\nname = '{}'\noffset = [{}, 0, 0]\nrotate = [{}, 0, 0]\n", owner, value,
                                   at(owner, "rotate"));
        }
    }
    return fmt::format(
        "render.bounces = {}\npicture.north = {}\ncamera = {{ eye = [0, 2, 6], fov = {} }}\nlight = [\n{}]\n"
        "[[model]]\nfile = 'parts.obj'\n[[material]]\nname = 'paint'\nior = {}\nvolume_distance = {}\n{}{}",
        at("scene", "bounces"), at("scene", "north"), at("scene", "fov"), lamps, at("paint", "ior"),
        at("paint", "volume_distance"), views, objects);
}

class TwoSides : public Editing {
protected:
    size_t below(size_t end) { return static_cast<size_t>(dice.unit() * static_cast<double>(end)); }
    /// Every sampled field allows it, and it repeats only after 97 others.
    double new_value() { return static_cast<double>(2 + ++values % 97); }
    /// Often the one that was picked last, so that both sides meet on one field.
    Key any_of(const Sample& sample) {
        if (below(2) == 0 || !sample.contains(last_key))
            last_key = std::next(sample.begin(), static_cast<ptrdiff_t>(below(sample.size())))->first;
        return last_key;
    }
    Sample shown() const { return sample_of(editor.document()); }

    void add_item(Sample& sample) {
        const bool is_lamp = below(2) == 0;
        const std::string name = fmt::format("{} {}", is_lamp ? "lamp" : "view", values);
        sample[{name, is_lamp ? "position" : "eye"}] = new_value();
        sample[{name, is_lamp ? "intensity" : "fov"}] = new_value();
    }

    /// Changes one field, or adds or removes one item.
    Sample changed_from(Sample sample) {
        const Key key = any_of(sample);
        const size_t kind = below(6);
        if (kind == 0) {
            add_item(sample);
        } else if (kind == 1 && is_item(key)) {
            std::erase_if(sample, [&](const auto& entry) { return entry.first.first == key.first; });
        } else {
            sample[key] = new_value();
        }
        return sample;
    }

    static void set_settings(const Sample& sample, Settings& changed) {
        const auto at = [&](const std::string& owner, const char* name) { return sample.at({owner, name}); };
        changed.transport.bounces = static_cast<uint32_t>(at("scene", "bounces"));
        changed.north = at("scene", "north");
        changed.camera.fov = at("scene", "fov");
        std::vector<Light>& lamps = changed.lighting.lights;
        std::erase_if(lamps, [&](const Light& lamp) { return !sample.contains({lamp.name, "position"}); });
        std::erase_if(changed.cameras, [&](const NamedCamera& view) { return !sample.contains({view.name, "eye"}); });
        const auto named = [](auto& items, const std::string& name) -> auto& {
            const auto found = std::find_if(items.begin(), items.end(), [&](auto& item) { return item.name == name; });
            auto& item = found != items.end() ? *found : items.emplace_back();
            item.name = name;
            return item;
        };
        for (const auto& [key, value] : sample) {
            if (key.second == "position") {
                Light& lamp = named(lamps, key.first);
                std::tie(lamp.kind, lamp.position.x, lamp.intensity) =
                    std::tuple(LightKind::point, value, at(key.first, "intensity"));
            } else if (key.second == "eye") {
                Camera& camera = named(changed.cameras, key.first).camera;
                std::tie(camera.eye.x, camera.fov) = std::tuple(value, at(key.first, "fov"));
            }
        }
    }

    static void set_object(const Sample& sample, Object& object) {
        object.offset.x = sample.at({object.name, "offset"});
        object.rotate.x = sample.at({object.name, "rotate"});
    }

    /// Opens the file with what `options` says.
    void start(bool restores) {
        const Overrides overrides = [&](Scene& scene, Settings& overridden) {
            Sample sample = disk;
            for (const auto& [key, value] : options) put(sample, key, value);
            set_settings(sample, overridden);
            for (Object& object : scene.objects) set_object(sample, object);
        };
        restores ? crash_and_restore(overrides) : reopen(overrides);
    }

    void begin_run(size_t run) {
        write_model({"wall", "door"});
        disk = {};
        for (const Key& key : std::vector<Key>{{"scene", "bounces"},
                                               {"scene", "north"},
                                               {"scene", "fov"},
                                               {"paint", "ior"},
                                               {"paint", "volume_distance"},
                                               {"wall", "offset"},
                                               {"wall", "rotate"},
                                               {"door", "offset"},
                                               {"door", "rotate"}})
            disk[key] = new_value();
        for (int item = 0; item < 4; ++item) add_item(disk);
        write_file(file, toml_of(disk));
        options = edits = {};
        unseen = unasked = touched = {};
        if (run % 3 > 0) options = {{{"scene", "bounces"}, 100}, {{"wall", "offset"}, 0}};
        replaces_lamps = run % 3 == 2;
        for (const auto& [key, value] : disk) {
            if (replaces_lamps && key.first.starts_with("lamp")) options[key] = std::nullopt;
        }
        if (replaces_lamps)
            options.insert({{{"lamp of option", "position"}, 101}, {{"lamp of option", "intensity"}, 102}});
        loaded = disk;
        start(false);
    }

    Maybe unedited(const Key& key) const { return options.contains(key) ? options.at(key) : find_in(loaded, key); }

    void note_edits(const Sample& before) {
        const Sample after = shown();
        for (const Key& key : differing(before, after)) {
            edits[key] = find_in(after, key);
            if (edits[key] == unedited(key)) edits.erase(key);
        }
    }

    void edit_in_window() {
        const Sample before = shown();
        const Sample wanted = changed_from(before);
        change([&](Settings& changed) { set_settings(wanted, changed); });
        for (uint32_t index = 0; index < 2; ++index)
            change_object(index, [&](Object& object) { set_object(wanted, object); });
        change_material(0, [&](Material& paint) {
            paint.ior = static_cast<float>(wanted.at({"paint", "ior"}));
            paint.volume_distance = static_cast<float>(wanted.at({"paint", "volume_distance"}));
        });
        ASSERT_EQ(shown(), wanted);
        for (const Key& key : differing(before, wanted)) {
            touched.insert(key);
            // The user has seen the file's value, and replaces it on purpose.
            if (!edits.contains(key) && !unseen.contains(key)) unasked.erase(key);
        }
        note_edits(before);
    }

    void edit_on_disk() {
        const Sample next = changed_from(disk);
        for (const Key& key : differing(disk, next)) {
            unseen.insert(key);
            unasked.insert(key);
        }
        write_file(file, toml_of(disk = next));
        if (below(4) == 0) write_model(below(2) == 0 ? Names{"door", "wall"} : Names{"wall", "door"});
    }

    void undo_or_redo() {
        const Sample before = shown();
        below(3) == 0 ? editor.redo() : editor.undo();
        for (const Key& key : differing(before, shown())) ASSERT_TRUE(touched.contains(key)) << key.first << key.second;
        note_edits(before);
    }

    /// An item that has an edit, and that the file lacks, counts as edited in all its fields.
    std::set<Key> claim_whole_items(const Sample& from) {
        std::set<std::string> owners;
        for (const auto& [key, value] : edits) {
            if (is_item(key) && value && !disk.contains(key)) owners.insert(key.first);
        }
        std::set<Key> claimed;
        for (const auto& [key, value] : from) {
            if (owners.contains(key.first) && edits.emplace(key, value).second) claimed.insert(key);
        }
        return claimed;
    }

    void read_again(bool after_crash) {
        Sample before = shown();
        std::erase_if(before, [&](const auto& each) { return !loaded.contains(each.first); });
        after_crash ? start(true) : void(reload());
        std::erase_if(options,
                      [&](const auto& each) { return loaded.contains(each.first) && !disk.contains(each.first); });
        for (const Key& key : claim_whole_items(before)) touched.insert(key);
        loaded = disk;
        unseen.clear();
        Sample wanted = disk;
        for (const auto& layer : {options, edits}) {
            for (const auto& [key, value] : layer) put(wanted, key, value);
        }
        ASSERT_EQ(shown(), wanted);
        std::erase_if(edits, [&](const auto& each) {
            return each.second == unedited(each.first) && each.second == find_in(disk, each.first);
        });
    }

    void save_and_check() {
        ASSERT_EQ(editor.document().has_changed_on_disk(), read_file(file) != editor.scene().stated->text);
        if (editor.document().has_changed_on_disk()) read_again(false);
        const bool asked = !editor.document().conflicts().empty();
        claim_whole_items(shown());
        Sample wanted = disk;
        for (const auto& [key, value] : edits) put(wanted, key, value);
        SCOPED_TRACE(saved());
        const Sample written = sample_of(opened(file));
        ASSERT_EQ(written, wanted);
        for (const Key& key : differing(disk, written)) {
            ASSERT_TRUE(asked || !unasked.contains(key)) << key.first << ' ' << key.second;
            overwritten += unasked.erase(key);
        }
        for (const auto& [key, value] : edits) options.erase(key);
        edits.clear();
        disk = loaded = written;
        ASSERT_FALSE(editor.is_unsaved());
    }

    using Names = std::vector<std::string>;

    Dice dice{1};
    size_t values = 0;
    Key last_key;
    Sample disk;
    Sample loaded;  ///< what the disk held when the window last read or wrote it
    std::map<Key, Maybe> options;
    std::map<Key, Maybe> edits;  ///< unsaved
    bool replaces_lamps = false;
    std::set<Key> touched;  ///< by the user, at any time
    std::set<Key> unseen;   ///< changed on disk since the last reload
    std::set<Key> unasked;  ///< changed on disk, and not yet overruled by the user
    size_t overwritten = 0;
};

TEST_F(TwoSides, NothingElseChangesAndNoChangeIsLostWithoutAQuestion) {
    for (size_t run = 0; run < 50; ++run) {
        begin_run(run);
        for (int step = 0; step < 40; ++step) {
            SCOPED_TRACE(fmt::format("run {}, step {}", run, step));
            const size_t kind = below(16);
            if (kind < 5) {
                edit_in_window();
            } else if (kind < 8) {
                edit_on_disk();
            } else if (kind < 11) {
                undo_or_redo();
            } else if (kind < 14) {
                read_again(kind == 13 && !replaces_lamps);
            } else {
                save_and_check();
            }
            if (HasFatalFailure()) return;
        }
    }
    EXPECT_GT(overwritten, 10) << "the runs must hold real conflicts";
}

}  // namespace
}  // namespace gnomon::test
