#pragma once

#include <map>
#include <set>

#include "engine/formats/update.h"

namespace gnomon {

/// The fields that one layer overrides.
using Layer = std::map<FieldPath, FieldValue>;

/// The three layers of a document, each of which overrides the one before.
struct Layers {
    /// What the files say, with defaults for the rest. Other threads may keep it.
    std::shared_ptr<const Content> file = std::make_shared<Content>();
    Layer options;  ///< for this run only
    Layer edits;    ///< by the user, since the last save

    /// The user's edits to objects and materials that the models lack for now.
    std::vector<AbsentEdit> absent_edits;
    /// The fields that were changed on disk too while they were edited.
    std::set<FieldPath> conflicts;
    /// Whether the camera has changed on disk since the file was opened or its camera was saved.
    bool has_new_camera = false;
    /// No light or named camera has ever had this ID, or a higher one.
    uint32_t next_id = 0;
    /// Only in layers from a recovery file, which have no scene: the names that the indices of an `ObjectList` stand
    /// for.
    std::vector<std::string> listed_objects;

    /// The field's value without the user's edit.
    FieldValue unedited(const FieldPath& path) const;
    /// Notes the user's value for a field. One that the field has anyway is no edit.
    void set_edit(const FieldPath& path, const FieldValue& value);
    /// The file's content with both other layers on top.
    Content flattened() const;
};

Content with_layer(Content content, const Layer& layer);

/// The rows of the same owner without which an edit to `path` would mean nothing in a file with `file_record`: its own,
/// those tied to it, and all rows of a light, camera or table that the edit adds to that file or removes from it.
std::vector<uint32_t> rows_covered_by(const FieldPath& path, const Layer& edits, const Record& file_record);

/// The edits with all the rows that they cover. The rows that are added get their values from `shown`.
Layer with_covered_rows(const Layer& edits, const Content& file, const Content& shown);

/// Whether the field is part of where the document's own camera stands and looks.
bool is_camera_pose(const FieldPath& path);

}  // namespace gnomon
