#pragma once

#include <set>
#include <span>

#include "engine/scene/scene.h"

namespace gnomon {

/// The rows of one scene's object list. They are rebuilt only when they change, as there may be a million.
class Outline {
public:
    struct Row {
        uint32_t index = 0;  ///< the index of an object, or of a group
        uint16_t depth = 0;
        bool is_group = false;
    };

    /// Updates the rows. With a filter, they are the objects whose names contain it or match it as a glob pattern,
    /// without groups. Groups open to show a newly selected object.
    void follow(const Scene& scene, const std::string& filter, std::optional<uint32_t> selected);

    std::span<const Row> rows() const { return rows_; }
    /// The objects in the rows between `from` and `to`, which may be in either order. The indices are ascending.
    std::vector<uint32_t> objects_in(const Scene& scene, size_t from, size_t to) const;
    /// Past the last row if the selected object has no row.
    size_t row_of_selected() const { return row_of_selected_; }
    bool is_open(uint32_t group) const { return starts_open_ != toggled_.contains(group); }
    /// Opens or closes a group. The rows change at the next `follow`.
    void toggle(uint32_t group);

    /// The row from which a click with Shift selects.
    size_t anchor = 0;

private:
    void list_groups(const Scene& scene);
    void list_matches(const Scene& scene);

    std::vector<Row> rows_;
    bool is_stale_ = true;
    bool starts_open_ = false;
    std::set<uint32_t> toggled_;
    std::string filter_;
    std::optional<uint32_t> selected_;
    size_t row_of_selected_ = 0;
};

}  // namespace gnomon
