#pragma once

#include <gmock/gmock.h>

#include "engine/document/editor.h"
#include "engine/document/recovery_file.h"
#include "engine/formats/load.h"
#include "engine/support/files.h"
#include "tests/support/scratch.h"

namespace gnomon::test {

/// A scene file that is open as in the window. `parts.obj` beside it has a wall, and two objects that are called post.
class Editing : public testing::Test {
protected:
    Editing() {
        folder.write("parts.mtl", "newmtl paint\nKd 1 0 0\n");
        write_model({"wall", "post", "post"});
    }

    void write_model(const std::vector<std::string>& names) const {
        std::string text = "mtllib parts.mtl\nusemtl paint\n";
        for (const std::string& name : names) text += "o " + name + "\nv 0 0 0\nv 1 0 0\nv 0 1 1\nf -3 -2 -1\n";
        folder.write("parts.obj", text);
    }

    static Document opened(const std::filesystem::path& path) {
        const Scene scene = load_scene(path);
        return {scene, settings_for(scene, 1)};
    }

    /// Changes the scene and the settings, as options would.
    using Overrides = std::function<void(Scene&, Settings&)>;

    void reopen(const Overrides& overrides = {}) {
        Document document = opened(file);
        Scene scene = document.scene();
        Settings overridden = document.settings();
        if (overrides) overrides(scene, overridden);
        document.override_with(scene, overridden);
        editor.open(document);
    }

    void open(const std::string& text, const Overrides& overrides = {}) {
        file = folder.write("scene.toml", text);
        reopen(overrides);
    }

    const Settings& settings() const { return editor.settings(); }
    const std::vector<Light>& lights() const { return settings().lighting.lights; }

    // Each of these is one step to undo.
    void change(const std::function<void(Settings&)>& how) {
        editor.change(how);
        editor.end_step();
    }
    void change_light(size_t index, const std::function<void(Light&)>& how) {
        change([&](Settings& changed) { how(changed.lighting.lights.at(index)); });
    }
    void change_object(uint32_t index, const std::function<void(Object&)>& how) {
        change_item(editor.scene().objects, index, how);
    }
    void change_material(uint32_t index, const std::function<void(Material&)>& how) {
        change_item(editor.scene().materials, index, how);
    }

    std::string saved(SaveScope scope = SaveScope::edits) {
        editor.save(file, scope);
        return read_file(file);
    }

    /// Returns the conflicts.
    std::vector<std::string> reload() {
        editor.reload(load_scene(file), 1);
        return editor.document().conflicts();
    }

    /// Replaces part of the file's text, as in an editor.
    void type_over(const std::string& old_part, const std::string& new_part) const {
        write_file(file, with(read_file(file), old_part, new_part));
    }
    void type_at_end(const std::string& text) const { write_file(file, read_file(file) + text); }

    static std::string with(std::string text, const std::string& old_part, const std::string& new_part) {
        return text.replace(text.find(old_part), old_part.size(), new_part);
    }

    /// The program ends without saving, starts again, and restores what it had kept.
    void crash_and_restore(const Overrides& overrides = {}) {
        const std::string kept = encode_unsaved_work(editor.document().unsaved_work());
        reopen(overrides);
        editor.restore(decode_unsaved_work(kept));
    }

    Scratch folder;
    std::filesystem::path file = folder / "scene.toml";
    Editor editor;

private:
    template <class Item>
    void change_item(const std::vector<Item>& items, uint32_t index, const std::function<void(Item&)>& how) {
        Item item = items.at(index);
        how(item);
        Edit edit;
        edit.add_changes(index, items[index], item);
        editor.apply(edit);
        editor.end_step();
    }
};

inline const std::string terrace = R"(# The terrace, at noon.
camera = { eye = [0, 2, 6], fov = 60.0 }  # from the door
future = "key"

[[model]]
file = 'parts.obj'

# The sun is where the survey says.
[[light]]
kind      = "sun"
direction = [1, 2, 1]
intensity = 3.0  # clear

# Over the table.
[[light]]
kind = "point"
position = [0, 1, 0]
intensity = 20

[[object]]
name = "awning"  # not modelled yet
hidden = true
)";

/// As --place does, it leaves only a sun with a place.
inline void place_option(Scene& /*scene*/, Settings& settings) {
    settings.lighting.lights = {default_light(LightKind::sun, {}, settings.lighting.zenith)};
    settings.lighting.lights[0].place = SunPlace{.latitude = 48, .longitude = 11};
}

}  // namespace gnomon::test
