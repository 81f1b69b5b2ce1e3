#pragma once

#include "engine/formats/gltf/mesh.h"

namespace gnomon::gltf {

/// A node where the scene shows it.
struct PlacedNode {
    size_t index = 0;
    dmat4 world{1};
    /// Its own name, or else that of its nearest ancestor with one.
    std::string name;
    std::optional<size_t> parent;  ///< in the same list
};

/// The visible nodes of the default scene, or else of the first, or else of the whole file. Parents come before their
/// children, in the file's order.
std::vector<PlacedNode> nodes_in_scene(const Document& document);

/// The same for every node, in a scene or not.
std::vector<PlacedNode> all_nodes(const Document& document);

/// But for its parent.
animation::Node read_node(const Document& document, size_t index);

/// How often a node shows its mesh, from the counts alone.
size_t instance_count(const Document& document, const Json& node);
/// One transform for each time, to be applied before the node's own.
std::vector<dmat4> instances_of(Document& document, const Json& node);

/// One for each of a skin's joints.
std::vector<dmat4> inverse_binds_of(Document& document, const Json& skin);

}  // namespace gnomon::gltf
