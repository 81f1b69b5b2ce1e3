#pragma once

#include "engine/document/merge.h"

namespace gnomon {

/// What a save writes into the scene file.
enum class SaveScope : uint8_t {
    edits,             ///< the user's edits, and where they have moved the camera
    edits_but_camera,  ///< the same, but the file keeps its camera
    everything,        ///< also what options have set
};

/// A scene with its settings, in three layers: what the file says, what options override for this run, and what the
/// user has edited. Saving writes the third into the first.
class Document {
public:
    Document() = default;
    /// The first layer. The settings are those that the scene gets with no options.
    Document(Scene as_read, Settings settings);
    /// Makes the second layer of all that differs in these two. Call it before any edit.
    void override_with(Scene scene, Settings settings);

    // With all three layers.
    const Scene& scene() const { return shown_.scene; }
    const Settings& settings() const { return shown_.settings; }
    const Content& content() const { return shown_; }
    const Layers& layers() const { return layers_; }

    // Both return the edit that takes back what they did.
    Edit apply(const Edit& edit);
    /// Makes an edit of the fields that differ. Members without a row only say how the scene is looked at, and are
    /// taken as they are. A list may have lost items, or gained some at its end.
    Edit change(Settings settings);

    /// Whether there are edits that can be undone. Flying, and the like, do not count.
    bool is_unsaved() const;
    /// Such as "the exposure", or an object's name.
    std::string subject_of(const FieldPath& path) const;

    /// Whether its scene file no longer holds the text that was read or saved. It must then be read again before a
    /// save.
    bool has_changed_on_disk() const;
    /// The subjects of the edits that would replace what someone else has written into the file.
    std::vector<std::string> conflicts() const;
    /// Whether saving the camera would replace one that was typed into the file, and not flown to and saved.
    bool would_replace_typed_camera() const;
    /// Whether saving would give the file a fixed exposure for the lighting that is shown.
    bool would_fix_exposure(SaveScope scope) const;
    /// Saves to a scene file, which becomes the document's own. Throws an `Error`, and then nothing has changed.
    void save(const std::filesystem::path& file, SaveScope scope);

    /// Replaces the first layer with the scene as it was read again. `aspect` is for a camera that must be framed anew.
    Merge reload(Scene as_read, double aspect);

    /// The unsaved edits, in a form that needs no options.
    Layers unsaved_work() const;
    /// Merges in the `unsaved_work` of an earlier run. Returns the edit that takes it back. Throws an `Error` if
    /// an environment map or a weather file cannot be read, and then nothing has changed.
    Edit restore(const Layers& work);

private:
    Layer fields_to_save(SaveScope scope) const;
    void number_overridden_lights(Content& overridden);
    std::map<OwnerId, uint32_t> match_with_options(const Layers& restored) const;

    Layers layers_;
    Content shown_;
};

}  // namespace gnomon
