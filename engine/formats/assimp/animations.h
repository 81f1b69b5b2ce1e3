#pragma once

#include <map>

#include "engine/formats/assimp/convert.h"

namespace gnomon::imported {

/// How the nodes and meshes of assimp's scene are posed, at rest and in its clips. A node is identified by its index
/// in `nodes`.
class Animations {
public:
    explicit Animations(const std::vector<PlacedNode>& nodes);
    virtual ~Animations() = default;

    /// The first node of that name, which is how assimp refers to a node.
    std::optional<uint32_t> node_called(const aiString& name) const;

    /// How the concatenated vertices of a node's meshes deform. Returns nothing if they never do.
    virtual std::optional<animation::DeformedMesh> deform(size_t node, std::span<const aiMesh* const> meshes) = 0;

    std::shared_ptr<const animation::Hierarchy> hierarchy;
    std::vector<AnimationClip> clips;
    /// For each node, the space of its meshes, camera and light.
    std::vector<animation::Attachment> spaces;
    Warnings warnings;

protected:
    bool is_ambiguous(const aiString& name) const { return node_indices_.count(name.C_Str()) > 1; }

private:
    std::multimap<std::string, uint32_t> node_indices_;
};

/// Takes the transforms, bones and keyframes as assimp gives them. Clips are read only if `animates` is set or a node
/// is collapsed at rest.
std::unique_ptr<Animations> read_animations(const aiScene& source, const std::vector<PlacedNode>& nodes, bool animates);

}  // namespace gnomon::imported
