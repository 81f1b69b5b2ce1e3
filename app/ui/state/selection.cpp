#include "app/ui/state/selection.h"

#include <algorithm>

namespace gnomon {

std::optional<uint32_t> Selection::only() const {
    return objects_.size() == 1 ? std::optional(objects_.front()) : std::nullopt;
}

bool Selection::has(uint32_t first, uint32_t count) const {
    return std::lower_bound(objects_.begin(), objects_.end(), first + count) -
               std::lower_bound(objects_.begin(), objects_.end(), first) ==
           count;
}

void Selection::set(std::vector<uint32_t> objects) {
    std::sort(objects.begin(), objects.end());
    objects.erase(std::unique(objects.begin(), objects.end()), objects.end());
    objects_ = std::move(objects);
}

void Selection::toggle(std::span<const uint32_t> objects) {
    std::vector<uint32_t> next;
    if (std::includes(objects_.begin(), objects_.end(), objects.begin(), objects.end())) {
        std::set_difference(objects_.begin(), objects_.end(), objects.begin(), objects.end(), std::back_inserter(next));
    } else {
        std::set_union(objects_.begin(), objects_.end(), objects.begin(), objects.end(), std::back_inserter(next));
    }
    objects_ = std::move(next);
}

Edit Selection::edit(const Scene& scene, const std::function<void(Object&)>& change) const {
    Edit edit;
    for (const uint32_t index : objects_) {
        Object object = scene.objects.at(index);
        change(object);
        edit.add_changes(index, scene.objects[index], object);
    }
    return edit;
}

}  // namespace gnomon
