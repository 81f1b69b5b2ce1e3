#pragma once

#include <map>
#include <utility>

#include "engine/scene/scene.h"

namespace gnomon {

/// New values for some of a scene. With a million objects, this is far cheaper to hand on than the scene.
struct SceneChanges {
    std::map<uint32_t, Object> objects;
    std::map<uint32_t, Material> materials;
    std::optional<Playhead> playhead;

    bool operator==(const SceneChanges&) const = default;
};

/// Those of `to` that differ from their counterparts in `from`, which has as many.
template <class Item>
std::map<uint32_t, Item> changed_among(const std::vector<Item>& from, const std::vector<Item>& to) {
    std::map<uint32_t, Item> changed;
    for (uint32_t index = 0; index < to.size(); ++index) {
        if (from.at(index) != to[index]) changed.emplace(index, to[index]);
    }
    return changed;
}

/// Makes the changes, and returns what takes them back. That leaves out what was so already.
inline SceneChanges make_changes(const SceneChanges& changes, Scene& scene) {
    const auto exchange = [](const auto& changed, auto& items, auto& before) {
        for (const auto& [index, item] : changed) {
            if (items.at(index) != item) before.emplace(index, std::exchange(items[index], item));
        }
    };
    SceneChanges before{.playhead = std::exchange(scene.playhead, changes.playhead)};
    exchange(changes.objects, scene.objects, before.objects);
    exchange(changes.materials, scene.materials, before.materials);
    return before;
}

}  // namespace gnomon
