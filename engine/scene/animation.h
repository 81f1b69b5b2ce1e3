// Keyframe animation, skinning and morph targets, following the glTF 2.0 specification's section on animations and its
// appendix C.
#pragma once

#include <span>

#include "engine/scene/transforms.h"

namespace gnomon::animation {

enum class Path : uint8_t { translation, rotation, scale, weights };
enum class Interpolation : uint8_t { step, linear, cubic };

/// A shared array, because channels often have the same keyframe data.
using Numbers = std::shared_ptr<const std::vector<float>>;

struct Channel {
    uint32_t target = 0;  ///< the node's index in its file
    Path path = Path::translation;
    Interpolation interpolation = Interpolation::linear;
    Numbers times;  ///< at least one keyframe time, in non-decreasing order
    /// The same number of values for each keyframe. A cubic keyframe has its in-tangent before its value and its
    /// out-tangent after it.
    Numbers values;
};

std::vector<double> sample(const Channel& channel, double seconds);

/// A node that is animated by at least one clip.
struct Node {
    uint32_t target = 0;
    std::optional<uint32_t> parent;  ///< the nearest animated ancestor, which comes earlier in the list
    dmat4 before{1};                 ///< the static transform between the parent (or the model) and this node
    dmat4 local{1};                  ///< the local transform while no channel animates the node
    // While channels animate the node, these give the components that have no channel.
    dvec3 translation{0};
    dvec4 rotation{0, 0, 0, 1};
    dvec3 scale{1};
};

/// A coordinate space that is attached to a node.
struct Attachment {
    std::optional<uint32_t> node;  ///< none if the space never moves
    dmat4 inner{1};                ///< to the node's space, or to model space if there is no node
    dmat4 default_pose{1};         ///< to model space, in the default pose

    /// A child space, which `matrix` places within this space.
    Attachment operator*(const dmat4& matrix) const { return {node, inner * matrix, default_pose * matrix}; }
};

/// Whether a node with this transform has no area at rest, and so can show only while a clip plays. The clips of a
/// model with such a node are always read, because it may otherwise have nothing to show.
inline bool is_collapsed(const dmat4& world) {
    return cofactors_of(dmat3(world)) == dmat3(0);
}

/// The animated nodes and the clips of one model.
struct Hierarchy {
    virtual ~Hierarchy() = default;

    /// The transform from each node's space to model space, at that time of a clip.
    virtual std::vector<dmat4> world_matrices_at(size_t clip, double seconds) const = 0;
    /// Sets those of a target's morph weights that the clip animates.
    virtual void update_weights(size_t clip, double seconds, uint32_t target, std::vector<double>& weights) const = 0;
};

/// A hierarchy as in glTF, whose channels animate each node's translation, rotation and scale.
struct TrsHierarchy final : Hierarchy {
    std::vector<Node> nodes;
    /// The channels of each clip, sorted by target.
    std::vector<std::vector<Channel>> clips;

    void add_clip(std::vector<Channel> channels);
    /// Attaches a node to the space `from`, which sets its `parent` and `before`, and returns the node's own space. The
    /// node is stored only if it is animated.
    Attachment attach_node(Node node, const Attachment& from, bool is_animated);

    std::vector<dmat4> world_matrices_at(size_t clip, double seconds) const override;
    void update_weights(size_t clip, double seconds, uint32_t target, std::vector<double>& weights) const override;

private:
    std::span<const Channel> channels_of(size_t clip, uint32_t target) const;
};

struct Motion {
    std::shared_ptr<const Hierarchy> hierarchy;
    Attachment attachment;
};

struct Influence {
    uint32_t joint = 0;
    float weight = 0;
};

/// The deltas that a morph target adds to a vertex.
struct MorphDelta {
    vec3 position{0};
    uint32_t target = 0;
    vec3 normal{0};
};

/// A short list for each vertex, stored as compressed rows.
template <class Entry>
struct VertexLists {
    std::vector<uint32_t> starts{0};
    std::vector<Entry> entries;

    VertexLists() = default;
    /// Builds the lists from (vertex, entry) pairs in any order.
    VertexLists(const std::vector<std::pair<uint32_t, Entry>>& pairs, size_t vertices)
        : starts(vertices + 1), entries(pairs.size()) {
        for (const auto& pair : pairs) ++starts[pair.first + 1];
        for (size_t vertex = 0; vertex < vertices; ++vertex) starts[vertex + 1] += starts[vertex];
        std::vector<uint32_t> next = starts;
        for (const auto& [vertex, entry] : pairs) entries[next[vertex]++] = entry;
    }

    std::span<const Entry> operator[](size_t vertex) const {
        return {entries.data() + starts[vertex], entries.data() + starts[vertex + 1]};
    }
    void push_back(std::span<const Entry> list) {
        entries.insert(entries.end(), list.begin(), list.end());
        starts.push_back(static_cast<uint32_t>(entries.size()));
    }
};

/// The joint matrices and the morph target weights at one time.
struct Deformation {
    std::vector<dmat4> joints;
    std::vector<double> weights;
};

struct Deformer {
    std::shared_ptr<const Hierarchy> hierarchy;
    /// The skin's joints. If there are any, every vertex has an influence, and the skinned mesh is in model space.
    std::vector<Attachment> joints;
    uint32_t target = 0;          ///< the node whose channels animate the morph target weights
    std::vector<double> weights;  ///< the default weights, used while no channel animates them
    uint32_t first_vertex = 0;    ///< the geometry's vertex at which the per-vertex lists start
    VertexLists<Influence> influences;
    VertexLists<MorphDelta> morph_deltas;

    size_t vertex_count() const { return morph_deltas.starts.size() - 1; }
    /// Sets the skin's influences from (vertex, influence) pairs. A vertex that has none follows the space `unskinned`.
    void set_influences(std::vector<std::pair<uint32_t, Influence>> pairs, size_t vertices,
                        const Attachment& unskinned);
    bool has_moving_joint() const;
    Deformation default_pose() const;
    /// Whether two vertices have the same skinning influences and morph deltas, so that they deform alike in every
    /// pose.
    bool deform_alike(uint32_t a, uint32_t b) const;
    dvec3 position(uint32_t vertex, dvec3 rest, const Deformation& deformation) const;
    dvec3 normal(uint32_t vertex, dvec3 rest, const Deformation& deformation) const;

private:
    dmat4 skin_matrix(uint32_t vertex, const Deformation& deformation) const;
};

/// A deformer as a file's reader finds it.
struct DeformedMesh {
    Deformer deformer;
    Attachment space;     ///< places the deformed mesh
    bool morphs = false;  ///< whether a clip animates the morph target weights
};

}  // namespace gnomon::animation
