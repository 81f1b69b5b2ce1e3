#pragma once

#include "engine/formats/gltf/mesh.h"

namespace gnomon::gltf {

/// A node where the scene shows it.
struct PlacedNode {
    size_t index = 0;
    dmat4 world{1};
    /// Its own name, or else that of its nearest ancestor with one.
    std::string name;
};

/// The visible nodes of the default scene, or else of the first, or else of the whole file. Parents come before their
/// children, in the file's order.
std::vector<PlacedNode> nodes_in_scene(const Document& document);

/// The world transform of every node, in a scene or not.
std::vector<dmat4> world_transforms(const Document& document);

/// How often a node shows its mesh, from the counts alone.
size_t instance_count(const Document& document, const Json& node);
/// One transform for each time, to be applied before the node's own.
std::vector<dmat4> instances_of(Document& document, const Json& node);

/// `worlds` is from `world_transforms`, and is needed only if the node has a skin.
Pose pose_of(Document& document, const Json& node, const std::vector<dmat4>& worlds);

}  // namespace gnomon::gltf
