#pragma once

#include "engine/document/document.h"
#include "engine/document/history.h"
#include "engine/scene/changes.h"

namespace gnomon {

/// The one owner of an open document. Others only get to read it, so no change escapes undo or the device.
class Editor {
public:
    void open(Document document);

    const Document& document() const { return document_; }
    const Scene& scene() const { return document_.scene(); }
    const Settings& settings() const { return document_.settings(); }
    const Bounds& bounds() const { return bounds_; }
    /// The scene as it was opened, and all that has been changed in it since. Each is replaced whenever it differs, so
    /// another thread may keep them.
    const std::shared_ptr<const Scene>& snapshot() const { return snapshot_; }
    const std::shared_ptr<const SceneChanges>& changes() const { return changes_; }
    /// The objects that are hidden, or cast no shadow.
    const std::set<uint32_t>& masked() const { return masked_; }
    /// The settings, with the lights where the playhead has taken them.
    Settings posed_settings() const;
    bool is_unsaved() const { return document_.is_unsaved(); }
    /// Rises whenever the unsaved edits may have changed. Flying does not raise it.
    uint64_t revision() const { return revision_; }

    // These become part of the undo step that is under way.
    void apply(const Edit& edit) { history_.record(execute(edit)); }
    /// See `Document::change`.
    void change(const std::function<void(Settings&)>& change);
    /// A camera that is attached to a node moves along.
    void set_playhead(std::optional<Playhead> playhead);
    /// Undo takes back all that came between two calls of this.
    void end_step() { history_.end_step(document_.content()); }

    // These return the edit that takes back what they did. It is empty if there was nothing to do.
    Edit undo();
    Edit redo();

    // See `Document`.
    void save(const std::filesystem::path& file, SaveScope scope);
    Merge reload(Scene as_read, double aspect);
    void restore(const Layers& work);

private:
    Edit execute(const Edit& edit);
    void follow_scene();
    void note_mask(uint32_t object);

    Document document_;
    History history_;
    Bounds bounds_;
    std::shared_ptr<const Scene> snapshot_ = std::make_shared<Scene>();
    std::shared_ptr<const SceneChanges> changes_ = std::make_shared<SceneChanges>();
    std::set<uint32_t> masked_;
    std::optional<Playhead> lights_at_;  ///< the pose for which the settings' lights stand
    uint64_t revision_ = 0;
};

}  // namespace gnomon
