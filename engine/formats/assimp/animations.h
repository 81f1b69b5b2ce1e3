#pragma once

#include <map>
#include <set>

#include "engine/formats/assimp/convert.h"

namespace gnomon::imported {

/// The animations of assimp's scene, and the nodes that they move. A node's number is its place in `nodes`.
class Animations {
public:
    /// Without `is_wanted` it reads none, and nothing moves.
    Animations(const aiScene& source, const std::vector<PlacedNode>& nodes, bool is_wanted);

    const std::vector<AnimationClip>& clips() const { return clips_; }
    std::shared_ptr<const animation::Hierarchy> hierarchy() const { return hierarchy_; }
    const animation::Attachment& space_of(size_t node) const { return spaces_[node]; }
    std::optional<uint32_t> node_called(const aiString& name) const;

    /// Whether a clip changes the shape of a node's meshes.
    bool deforms(size_t node, std::span<const aiMesh* const> meshes) const;
    /// For the vertices of those meshes, one after another. With joints, it does not need the node's space.
    animation::Deformer deformer_for(size_t node, std::span<const aiMesh* const> meshes) const;

private:
    void read_clip(const aiAnimation& source);

    std::map<std::string, uint32_t> numbers_;
    std::shared_ptr<animation::Hierarchy> hierarchy_ = std::make_shared<animation::Hierarchy>();
    std::vector<AnimationClip> clips_;
    std::set<size_t> moved_;
    std::set<size_t> morphed_;
    std::vector<animation::Attachment> spaces_;
};

}  // namespace gnomon::imported
