#include "app/ui/state/outline.h"

#include <algorithm>
#include <utility>

#include "engine/support/text.h"

namespace gnomon {

void Outline::toggle(uint32_t group) {
    if (toggled_.erase(group) == 0) toggled_.insert(group);
    is_stale_ = true;
}

void Outline::follow(const Scene& scene, const std::string& filter, std::optional<uint32_t> selected) {
    constexpr size_t few_objects = 50;
    starts_open_ = scene.objects.size() <= few_objects;
    const bool has_new_selection = std::exchange(selected_, selected) != selected;
    const std::vector<ObjectGroup>& groups = scene.geometry->groups;
    for (uint32_t group = 0; has_new_selection && selected && group < groups.size(); ++group) {
        if (*selected - groups[group].first_object < groups[group].object_count && !is_open(group)) toggle(group);
    }
    if (std::exchange(filter_, filter) != filter) is_stale_ = true;
    if (is_stale_) {
        rows_.clear();
        filter.empty() ? list_groups(scene) : list_matches(scene);
    }
    if (!std::exchange(is_stale_, false) && !has_new_selection) return;
    const auto is_selected = [&](const Row& row) { return !row.is_group && row.index == selected; };
    row_of_selected_ = static_cast<size_t>(std::find_if(rows_.begin(), rows_.end(), is_selected) - rows_.begin());
}

std::vector<uint32_t> Outline::objects_in(const Scene& scene, size_t from, size_t to) const {
    std::vector<uint32_t> objects;
    for (size_t line = std::min(from, to); line <= std::max(from, to) && line < rows_.size(); ++line) {
        const Row& row = rows_[line];
        const ObjectGroup run = row.is_group ? scene.geometry->groups[row.index] : ObjectGroup{{}, row.index, 1};
        // Skip the objects of an open group, which were already added with the group's own row.
        const uint32_t next = objects.empty() ? 0 : objects.back() + 1;
        for (uint32_t object = std::max(run.first_object, next); object < run.first_object + run.object_count; ++object)
            objects.push_back(object);
    }
    return objects;
}

void Outline::list_groups(const Scene& scene) {
    const std::vector<ObjectGroup>& groups = scene.geometry->groups;
    std::vector<uint32_t> ends;  // where each open group that holds the next object ends
    uint32_t group = 0;
    for (uint32_t object = 0; object < scene.objects.size();) {
        while (!ends.empty() && ends.back() <= object) ends.pop_back();
        while (group < groups.size() && groups[group].first_object < object) ++group;
        const auto depth = static_cast<uint16_t>(std::min<size_t>(ends.size(), UINT16_MAX));
        if (group == groups.size() || groups[group].first_object > object) {
            rows_.push_back({object++, depth, false});
            continue;
        }
        rows_.push_back({group, depth, true});
        const uint32_t end = object + groups[group].object_count;
        if (is_open(group++)) {
            ends.push_back(end);
        } else {
            object = end;
        }
    }
}

void Outline::list_matches(const Scene& scene) {
    const std::string pattern = is_pattern(filter_) ? filter_ : '*' + filter_ + '*';
    for (uint32_t object = 0; object < scene.objects.size(); ++object) {
        if (matches_glob(scene.objects[object].name, pattern)) rows_.push_back({object});
    }
}

}  // namespace gnomon
