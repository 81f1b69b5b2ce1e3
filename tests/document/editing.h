#pragma once

#include <gmock/gmock.h>

#include "engine/document/history.h"
#include "engine/document/stored.h"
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

    void open(const std::string& text) {
        document = opened(folder.write("scene.toml", text));
        stored = {document.scene, document};
        history = History(document);
    }

    std::string saved() {
        stored.save(file, document, 1);
        return read_file(file);
    }

    std::vector<std::string> reload() {
        history.note(document);
        std::vector<std::string> conflicts = stored.reload(load_scene(file), document);
        history.follow_reload(document);
        return conflicts;
    }

    Scratch folder;
    std::filesystem::path file = folder / "scene.toml";
    Document document;
    Stored stored;
    History history;
};

}  // namespace gnomon::test
