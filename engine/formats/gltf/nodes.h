#pragma once

#include "engine/formats/gltf/mesh.h"

namespace gnomon::gltf {

/// One occurrence of a node in the scene.
struct PlacedNode {
    size_t index = 0;
    dmat4 world{1};
    /// The node's own name, or else that of its nearest ancestor with a name.
    std::string name;
    std::optional<size_t> parent;  ///< an index into the same list
};

/// The visible nodes of the default scene, or else of the first, or else of the whole file. Parents come before their
/// children, in the file's order.
std::vector<PlacedNode> nodes_in_scene(const Document& document);

/// Like `nodes_in_scene`, but for every node, whether or not it is in a scene.
std::vector<PlacedNode> all_nodes(const Document& document);

/// Reads a node's transform. Its parent is not set.
animation::Node read_node(const Document& document, size_t index);

/// How many instances of its mesh a node has, from the accessors' counts alone.
size_t instance_count(const Document& document, const Json& node);
/// The transform of each instance, which is applied before the node's own.
std::vector<dmat4> instances_of(Document& document, const Json& node);

/// The inverse bind matrix of each of a skin's joints.
std::vector<dmat4> inverse_binds_of(Document& document, const Json& skin);

}  // namespace gnomon::gltf
