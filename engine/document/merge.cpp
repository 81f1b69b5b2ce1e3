#include "engine/document/merge.h"

#include <algorithm>

#include "engine/document/list_matching.h"
#include "engine/formats/toml/object_names.h"

namespace gnomon {
std::vector<AbsentEdit> edits_by_name(const Layers& layers) {
    std::vector<AbsentEdit> edits = layers.absent_edits;
    const auto first = layers.edits.lower_bound({{OwnerKind::object}});
    if (first == layers.edits.end()) return edits;
    const std::vector<std::string> objects = unique_names(layers.file->scene);
    const std::vector<std::string> materials = unique_material_names(layers.file->scene);
    for (auto edit = first; edit != layers.edits.end(); ++edit) {
        const auto& [kind, item, key] = edit->first.owner;
        const std::string& name = (kind == OwnerKind::object ? objects : materials).at(item);
        const bool is_conflict = layers.conflicts.contains(edit->first);
        edits.push_back(
            {kind, name, edit->first.row, edit->second, is_conflict ? FieldValue() : layers.file->get(edit->first)});
    }
    return edits;
}

Merge::Merge(Layers old_layers, const Content& shown, std::shared_ptr<const Content> new_file, uint32_t first_free_id)
    : old_(std::move(old_layers)),
      merged_{.file = std::move(new_file), .next_id = first_free_id + old_.next_id},
      renumbering_(old_.listed_objects.empty() ? Renumbering(old_.file->scene, merged_.file->scene)
                                               : Renumbering(old_.listed_objects, merged_.file->scene)),
      first_free_id_(first_free_id) {
    for (const OwnerKind kind : {OwnerKind::light, OwnerKind::named_camera}) {
        const std::vector<uint32_t>& old_ids = old_.file->ids(kind);
        const std::vector<uint32_t>& ids = merged_.file->ids(kind);
        const std::vector<std::optional<size_t>> matches =
            match_items(kind, records_of(*old_.file, kind, old_ids), records_of(*merged_.file, kind, ids));
        for (size_t index = 0; index < old_ids.size(); ++index) {
            if (matches[index]) new_ids_[{kind, old_ids[index]}] = ids[*matches[index]];
        }
    }
    for (const auto& [old_path, value] : old_.options) {
        const OwnerId& owner = old_path.owner;
        const bool was_removed = owner.is_removable() && old_.file->index_of(owner) && !new_ids_.contains(owner);
        if (const auto path = renumbered(old_path); path && !was_removed)
            merged_.options.emplace(*path, renumbering_(value));
    }
    for (const auto& [old_path, value] : old_.edits) {
        if (!old_path.owner.is_of_model()) carry_edit(old_path, shown);
    }
    carry_named_edits();
    merged_.has_new_camera = old_.has_new_camera || has_new_camera_pose();
    merged_.conflicts = new_conflicts_;
    for (const FieldPath& old_path : old_.conflicts) {
        if (const auto path = renumbered(old_path)) merged_.conflicts.insert(*path);
    }
}

std::optional<FieldPath> Merge::renumbered(FieldPath path) const {
    OwnerId& owner = path.owner;
    if (owner.is_removable()) {
        const auto match = new_ids_.find(owner);
        owner.item = match != new_ids_.end() ? match->second : first_free_id_ + owner.item;
    } else if (owner.is_of_model()) {
        const std::optional<uint32_t> index =
            (owner.kind == OwnerKind::object ? renumbering_.objects : renumbering_.materials).at(owner.item);
        if (!index) return std::nullopt;
        owner.item = *index;
    }
    return path;
}

Record Merge::old_record(const OwnerId& owner) const {
    Record record = old_.file->record(owner);
    for (FieldValue& value : record) value = renumbering_(std::move(value));
    return record;
}

void Merge::carry_edit(const FieldPath& old_path, const Content& shown) {
    const FieldPath path = renumbered(old_path).value();
    const Record was = old_record(old_path.owner);
    const Record now = merged_.file->record(path.owner);
    const auto users_value = [&](uint32_t row) {
        const auto edit = old_.edits.find({old_path.owner, row});
        return renumbering_(edit != old_.edits.end() ? edit->second : shown.get({old_path.owner, row}));
    };
    // The file may have removed the light or the table that was edited, or added the table that the user added too.
    std::vector<uint32_t> rows = rows_covered_by(old_path, old_.edits, was);
    for (const uint32_t row : rows_covered_by(old_path, old_.edits, now)) rows.push_back(row);
    const auto differs_on_both_sides = [&](uint32_t row) {
        return now[row] != was[row] && now[row] != users_value(row);
    };
    if (std::none_of(rows.begin(), rows.end(), differs_on_both_sides)) {
        rows = {path.row};
    } else if (!is_camera_pose(path)) {
        for (const uint32_t row : rows) new_conflicts_.insert({path.owner, row});
    }
    for (const uint32_t row : rows) {
        // An edit that equals the option's value is kept too, unless the file has that value.
        const FieldValue value = users_value(row);
        if (value != now[row] || value != merged_.unedited({path.owner, row})) merged_.edits[{path.owner, row}] = value;
    }
}

void Merge::carry_named_edits() {
    const std::vector<AbsentEdit> edits = edits_by_name(old_);
    if (edits.empty()) return;
    const NameIndex objects(merged_.file->scene.objects);
    const NameIndex materials(merged_.file->scene.materials);
    // The edits that were absent come first, and the others follow in the order of their paths.
    auto present = old_.edits.lower_bound({{OwnerKind::object}});
    for (size_t index = 0; index < edits.size(); ++index) {
        const AbsentEdit& edit = edits[index];
        const std::vector<uint32_t> namesakes =
            (edit.kind == OwnerKind::object ? objects : materials).called(edit.name);
        std::optional<FieldPath> path;
        if (index >= old_.absent_edits.size()) {
            path = renumbered((present++)->first);
        } else if (!namesakes.empty()) {
            path = {{edit.kind, namesakes.front()}, edit.row};
        }
        // If another object has taken over the name, the one that was edited has been deleted.
        if (!path && namesakes.empty()) merged_.absent_edits.push_back(edit);
        if (!path) continue;
        const FieldValue now = merged_.file->get(*path);
        if (now != edit.file_value && now != edit.value) new_conflicts_.insert(*path);
        merged_.set_edit(*path, edit.value);
    }
}

bool Merge::has_new_camera_pose() const {
    for (FieldPath path; path.row < row_count(OwnerKind::settings); ++path.row) {
        if (is_camera_pose(path) && old_.file->get(path) != merged_.file->get(path)) return true;
    }
    return false;
}

bool Merge::carry_step(FieldEdit& edit) const {
    const FieldPath old_path = edit.path;
    const std::optional<FieldPath> path = renumbered(old_path);
    if (!path) return false;
    edit.path = *path;
    edit.value = renumbering_(std::move(edit.value));
    const FieldValue was = renumbering_(old_.file->get(old_path));
    const FieldValue now = merged_.file->get(*path);
    if (was != now) {
        // Undoing an edit that is in conflict leads to the file's new value.
        if (edit.value == was && (!is_absent(now) || path->owner.is_keyed())) edit.value = now;
        return merged_.edits.contains(*path);
    }
    if (!is_absent(edit.value) || path->owner.is_keyed()) return true;
    // The step may remove a light, a camera or a table, and so all that the file has changed in it.
    for (uint32_t row = 0; row < row_count(path->owner.kind); ++row) {
        const FieldPath other{path->owner, row};
        const bool goes_too = other.owner.is_removable() || field_of(other).table() == field_of(*path).table();
        if (goes_too && old_.file->get({old_path.owner, row}) != merged_.file->get(other)) return false;
    }
    return true;
}

}  // namespace gnomon
