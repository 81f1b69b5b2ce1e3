#pragma once

#include "engine/document/edit.h"
#include "engine/document/layers.h"
#include "engine/document/renumbering.h"

namespace gnomon {

/// All edits to objects and materials, by name. That includes those which are absent already.
std::vector<AbsentEdit> edits_by_name(const Layers& layers);

/// A three-way merge, field by field: it carries options and edits from one version of the file to another. Where both
/// the user and the file changed a field, the user's value stays and the field is marked as a conflict.
class Merge {
public:
    /// `shown` is what the old layers add up to. The IDs from `first_free_id` on are given to the lights and named
    /// cameras that the new file lacks.
    Merge(Layers old_layers, const Content& shown, std::shared_ptr<const Content> new_file, uint32_t first_free_id);

    const Layers& layers() const { return merged_; }
    /// Those that this merge found.
    const std::set<FieldPath>& new_conflicts() const { return new_conflicts_; }
    bool has_new_camera_pose() const;

    /// Carries a field of an undo or redo step along. Returns false if it must be dropped, because its owner is gone or
    /// because it would silently take back what the file now says.
    bool carry_step(FieldEdit& edit) const;

private:
    std::optional<FieldPath> renumbered(FieldPath path) const;
    /// The values of an owner in the old file, with the new file's indices of objects.
    Record old_record(const OwnerId& owner) const;
    void carry_edit(const FieldPath& old_path, const Content& shown);
    void carry_named_edits();

    Layers old_;
    Layers merged_;
    Renumbering renumbering_;
    std::map<OwnerId, uint32_t> new_ids_;  ///< of the lights and named cameras that both files have
    uint32_t first_free_id_;
    std::set<FieldPath> new_conflicts_;
};

}  // namespace gnomon
