#pragma once

#include <map>
#include <set>

#include "engine/formats/assimp/convert.h"

namespace gnomon::imported {

/// The animations of assimp's scene, and the nodes that they move. A node is identified by its index in `nodes`.
class Animations {
public:
    /// If `is_wanted` is false, no animation is read and nothing moves.
    Animations(const aiScene& source, const std::vector<PlacedNode>& nodes, bool is_wanted);

    const std::vector<AnimationClip>& clips() const { return clips_; }
    std::shared_ptr<const animation::Hierarchy> hierarchy() const { return hierarchy_; }
    const animation::Attachment& space_of(size_t node) const { return spaces_[node]; }
    std::optional<uint32_t> node_called(const aiString& name) const;

    /// Whether any clip deforms a node's meshes, by skinning or by morph targets.
    bool deforms(size_t node, std::span<const aiMesh* const> meshes) const;
    /// The deformer for the concatenated vertices of those meshes. If it has joints, the node's transform must not be
    /// applied as well.
    animation::Deformer deformer_for(size_t node, std::span<const aiMesh* const> meshes) const;

private:
    void read_clip(const aiAnimation& source);

    std::map<std::string, uint32_t> node_indices_;
    std::shared_ptr<animation::TrsHierarchy> hierarchy_ = std::make_shared<animation::TrsHierarchy>();
    std::vector<AnimationClip> clips_;
    std::set<size_t> moved_;
    std::set<size_t> morphed_;
    std::vector<animation::Attachment> spaces_;
};

}  // namespace gnomon::imported
