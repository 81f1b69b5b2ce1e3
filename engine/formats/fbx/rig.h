#pragma once

#include <unordered_set>

#include "engine/formats/fbx/blend_channel.h"
#include "engine/formats/fbx/clips.h"
#include "engine/formats/fbx/node_transform.h"

namespace gnomon::fbx {

/// A place where a Model object shows. An object with several parents has several.
struct Node {
    const Object* object;
    std::optional<size_t> parent;  ///< an index into the same list
    WorldTransform rest;
};

/// Lists the nodes depth first in the file's order, starting with the root.
std::vector<Node> list_nodes(const Document& document);

/// Evaluates a file's clips by FBX's own rules. It does not point into the file.
class Rig final : public animation::Hierarchy {
public:
    Rig(const std::vector<Node>& nodes, std::vector<Clip> clips);

    const std::vector<Clip>& clips() const { return clips_; }
    /// Whether any clip animates that node or blend channel.
    bool animates(int64_t id) const { return animated_.contains(id); }
    /// The space of the node at that index in `nodes`.
    const animation::Attachment& space_of(size_t node) const { return spaces_[node]; }
    /// Adds a mesh's blend channels, and returns the target by which `update_weights` knows them.
    uint32_t add_blend_channels(std::vector<BlendChannel> channels);

    std::vector<dmat4> world_matrices_at(size_t clip, double seconds) const override;
    void update_weights(size_t clip, double seconds, uint32_t target, std::vector<double>& weights) const override;

private:
    /// A node that a clip animates, or a descendant of one.
    struct MovingNode {
        int64_t id;
        NodeTransform transform;
        std::optional<uint32_t> parent;  ///< none if the parent never moves
        WorldTransform parent_at_rest;
    };

    std::vector<Clip> clips_;
    std::unordered_set<int64_t> animated_;
    std::vector<MovingNode> moving_;
    std::vector<animation::Attachment> spaces_;
    std::vector<std::vector<BlendChannel>> blend_channels_;
};

}  // namespace gnomon::fbx
