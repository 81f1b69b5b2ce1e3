#pragma once

#include "engine/formats/fbx/rig.h"

namespace gnomon::fbx {

/// Says which of the file's deformers cannot be applied as the file asks. It is empty if all can.
std::string unsupported_deformer(const Document& document);

/// Reads the skins and blend shapes of a file's meshes.
class DeformerReader {
public:
    DeformerReader(const std::vector<Node>& nodes, std::shared_ptr<Rig> rig);

    /// The deformer of a node's Geometry object, whose vertices are the control points. Returns nothing if there is no
    /// skin, and no blend shape ever has a weight.
    std::optional<animation::DeformedMesh> read(size_t node, const Object& geometry);

private:
    std::vector<const Object*> active_channels(const Object& geometry) const;
    void read_shapes(const std::vector<const Object*>& channels, size_t points, animation::Deformer& deformer);
    void read_skin(const Object& skin, size_t node, size_t points, animation::Deformer& deformer) const;

    const std::vector<Node>& nodes_;
    std::shared_ptr<Rig> rig_;
    /// By ID, the first node of each Model object, and of each skinned Geometry object that has been read.
    std::unordered_map<int64_t, size_t> first_nodes_;
};

}  // namespace gnomon::fbx
