#pragma once

#include <functional>

#include "engine/document/history.h"
#include "engine/document/stored.h"

namespace gnomon {

/// The one owner of an open document. Others get to read it, so no change escapes undo, the unsaved mark or the device.
class Editor {
public:
    /// `as_read` is the scene before any option changed it.
    void open(Document document, Scene as_read);

    const Document& document() const { return document_; }
    const Scene& scene() const { return document_.scene; }
    const Settings& settings() const { return document_.settings; }
    const Bounds& bounds() const { return bounds_; }
    const Stored& stored() const { return stored_; }
    /// Counts up whenever a device's copy of the scene goes stale. The settings are cheap to compare.
    uint64_t scene_version() const { return scene_version_; }
    /// As of the last step.
    bool is_unsaved() const { return is_unsaved_; }

    /// It becomes part of the step that is under way.
    void apply(Edit edit);
    /// The same for any of the settings. Those that only say how the scene is looked at are not undone.
    void adjust(const std::function<void(Settings&)>& change);
    /// Undo takes back all that came between two calls of this.
    void end_step();

    // These return the edit that takes back what they did. It is empty if there was nothing to do.
    Edit undo() { return follow(history_.undo(document_)); }
    Edit redo() { return follow(history_.redo(document_)); }

    // See `Stored`.
    void save(const std::filesystem::path& file, double aspect);
    std::vector<std::string> reload(Scene as_read);

private:
    Edit follow(Edit step);
    void follow_scene();

    Document document_;
    History history_;
    Stored stored_;
    Bounds bounds_;
    uint64_t scene_version_ = 0;
    bool has_open_step_ = false;
    bool is_unsaved_ = false;
};

}  // namespace gnomon
