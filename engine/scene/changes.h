#pragma once

#include <map>
#include <utility>

#include "engine/scene/scene.h"

namespace gnomon {

/// New values for parts of a scene. With a million objects, this is far cheaper to pass on than the whole scene.
struct SceneChanges {
    std::map<uint32_t, Object> objects;
    std::map<uint32_t, Material> materials;
    std::optional<Playhead> playhead;

    bool operator==(const SceneChanges&) const = default;
};

/// The items of `to` that differ from their counterparts in `from`, which has the same size.
template <class Item>
std::map<uint32_t, Item> changed_among(const std::vector<Item>& from, const std::vector<Item>& to) {
    std::map<uint32_t, Item> changed;
    for (uint32_t index = 0; index < to.size(); ++index) {
        if (from.at(index) != to[index]) changed.emplace(index, to[index]);
    }
    return changed;
}

/// Applies the changes, and returns their inverse. The inverse leaves out the items that already had the new value.
inline SceneChanges apply_changes(const SceneChanges& changes, Scene& scene) {
    const auto exchange = [](const auto& changed, auto& items, auto& before) {
        for (const auto& [index, item] : changed) {
            if (items.at(index) != item) before.emplace(index, std::exchange(items[index], item));
        }
    };
    SceneChanges before{.playhead = std::exchange(scene.playhead, changes.playhead)};
    exchange(changes.objects, scene.objects, before.objects);
    exchange(changes.materials, scene.materials, before.materials);
    for (const auto& [index, was] : before.materials) scene.edited_materials.insert(index);
    return before;
}

}  // namespace gnomon
