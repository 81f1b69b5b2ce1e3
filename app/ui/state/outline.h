#pragma once

#include <set>
#include <span>

#include "engine/scene/scene.h"

namespace gnomon {

/// The rows of the list of objects, for one scene. They are made anew only when they change, as there may be a million.
class Outline {
public:
    struct Row {
        uint32_t index = 0;  ///< of an object, or of a group
        uint16_t depth = 0;
        bool is_group = false;
    };

    /// With a filter they are the objects whose names have it in them or fit it as a pattern, and no groups. Groups
    /// open to show an object that is newly selected.
    void follow(const Scene& scene, const std::string& filter, std::optional<uint32_t> selected);

    std::span<const Row> rows() const { return rows_; }
    /// The objects of the rows from one to the other, whichever comes first. Their numbers rise.
    std::vector<uint32_t> objects_in(const Scene& scene, size_t from, size_t to) const;
    /// Past the last if it has none.
    size_t row_of_selected() const { return row_of_selected_; }
    bool is_open(uint32_t group) const { return starts_open_ != toggled_.contains(group); }
    /// It shows in the rows after the next `follow`.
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
