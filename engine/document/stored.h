#pragma once

#include "engine/document/edit.h"
#include "engine/formats/update.h"

namespace gnomon {

/// What a document's files held when they were last read or written. With that, the user's changes can be told from
/// those on disk, and neither is lost.
class Stored {
public:
    Stored() = default;
    /// `as_read` is the scene before any option changed it.
    Stored(Scene as_read, Document document);

    Edit unsaved_edits(const Document& document) const { return edit_between(clean_, document); }
    bool has_unsaved_edits(const Document& document) const {
        return !unsaved_edits(document).empty() || !set_aside_.empty();
    }
    /// Whether saving to its own scene file would write into changes that the user has not seen, or not taken.
    bool has_changed_on_disk() const;

    /// Saves to a scene file, which becomes the document's own. Of a scene file that it has already, all is kept that
    /// the user did not change. `aspect` is that of the picture.
    void save(const std::filesystem::path& file, Document& document, double aspect);

    /// Takes the scene as it was read again, and keeps the unsaved edits. Returns the names of what was changed on both
    /// sides, where the user's stays.
    std::vector<std::string> reload(Scene as_read, Document& document);

private:
    Edit carried_over(const Document& document, const Scene& as_read, std::vector<std::string>& conflicts);

    Scene on_disk_;
    std::string text_;  ///< of its scene file
    Document clean_;    ///< as it would be with no edits
    AbsentEdits set_aside_;
    bool has_conflict_ = false;
};

}  // namespace gnomon
