#pragma once

#include "engine/settings/content.h"

namespace gnomon {

struct FieldEdit {
    FieldPath path;
    FieldValue value;

    bool operator==(const FieldEdit&) const = default;
};

/// New values for some fields, in the order in which they are set.
struct Edit {
    std::vector<FieldEdit> fields;

    /// Adds the fields in which `to` differs from `from`.
    void add_changes(const OwnerId& owner, const Record& from, const Record& to);
    void add_changes(uint32_t object, const Object& from, const Object& to);
    void add_changes(uint32_t material, const Material& from, const Material& to);

    bool empty() const { return fields.empty(); }
    /// Whether it has a field that undo takes back.
    bool is_undoable() const;
    /// The memory that it keeps alive.
    size_t bytes() const;

    bool operator==(const Edit&) const = default;
};

/// What turns the settings, lights and named cameras of one content into those of the other.
Edit settings_edit(const Content& from, const Content& to);

}  // namespace gnomon
