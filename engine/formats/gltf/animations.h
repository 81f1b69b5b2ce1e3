#pragma once

#include <set>

#include "engine/formats/gltf/nodes.h"

namespace gnomon::gltf {

/// A file's animations, and the nodes that they move.
class Animations {
public:
    /// If `is_wanted` is false and no node is collapsed, no animation is read and nothing moves. An invalid animation
    /// is left out with a warning.
    Animations(Document& document, const std::vector<PlacedNode>& nodes, bool is_wanted);

    const std::vector<AnimationClip>& clips() const { return clips_; }
    std::shared_ptr<const animation::Hierarchy> hierarchy() const { return hierarchy_; }
    /// The space of the node at that index in `nodes`.
    const animation::Attachment& space_of(size_t node) const { return spaces_[node]; }
    bool drives_weights_of(size_t node) const { return morphed_.contains(node); }

    /// Adds the animated nodes to the hierarchy, and returns the space of every node.
    std::vector<animation::Attachment> attach(const std::vector<PlacedNode>& nodes);

private:
    void read_clip(const Json& source, size_t number);
    animation::Channel read_channel(const Json& sampler, size_t node, animation::Path path);
    animation::Numbers numbers_of(const Json& index, size_t components);

    Document& document_;
    std::shared_ptr<animation::TrsHierarchy> hierarchy_ = std::make_shared<animation::TrsHierarchy>();
    std::vector<AnimationClip> clips_;
    std::vector<animation::Attachment> spaces_;
    std::set<size_t> moved_;
    std::set<size_t> morphed_;
    std::map<std::pair<size_t, size_t>, animation::Numbers> numbers_;
};

}  // namespace gnomon::gltf
