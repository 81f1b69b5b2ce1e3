#pragma once

#include <functional>

#include "engine/document/history.h"
#include "engine/document/stored.h"
#include "engine/scene/changes.h"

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
    /// The scene as it was opened, and all that has been changed in it since. Either is a new one whenever it differs,
    /// so another thread may keep them.
    const std::shared_ptr<const Scene>& snapshot() const { return snapshot_; }
    const std::shared_ptr<const SceneChanges>& changes() const { return changes_; }
    /// The objects that are hidden, or cast no shadow.
    const std::set<uint32_t>& masked() const { return masked_; }
    /// The settings, with the lights where the playhead has taken them.
    Settings posed_settings() const;
    /// As of the last step.
    bool is_unsaved() const { return is_unsaved_; }

    /// It becomes part of the step that is under way.
    void apply(Edit edit);
    /// The same for any of the settings. Those that only say how the scene is looked at are not undone.
    void adjust(const std::function<void(Settings&)>& change);
    /// That is no edit, but it is saved. A camera that rides on a node goes along.
    void set_playhead(std::optional<Playhead> playhead);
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
    /// `inverse` takes back what was just done.
    void follow_changes(const Edit& inverse);
    void note_mask(uint32_t object);

    Document document_;
    History history_;
    Stored stored_;
    Bounds bounds_;
    std::shared_ptr<const Scene> snapshot_ = std::make_shared<Scene>();
    std::shared_ptr<const SceneChanges> changes_ = std::make_shared<SceneChanges>();
    std::set<uint32_t> masked_;
    std::optional<Playhead> lights_at_;  ///< for which the settings' lights stand
    bool has_open_scene_step_ = false;
    bool has_open_step_ = false;
    bool is_unsaved_ = false;
};

}  // namespace gnomon
