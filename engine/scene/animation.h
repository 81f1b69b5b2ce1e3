// Key frames, skins and morphs, after the glTF 2.0 specification's section on animations and its appendix C.
#pragma once

#include <span>

#include "engine/scene/transforms.h"

namespace gnomon::animation {

enum class Path : uint8_t { translation, rotation, scale, weights };
enum class Interpolation : uint8_t { step, linear, cubic };

/// Channels often share their keys.
using Numbers = std::shared_ptr<const std::vector<float>>;

struct Channel {
    uint32_t target = 0;  ///< a node, as its file numbers them
    Path path = Path::translation;
    Interpolation interpolation = Interpolation::linear;
    Numbers times;  ///< at least one, and never falling
    /// As many for each key. A cubic one has its incoming tangent before them, and its outgoing one after.
    Numbers values;
};

std::vector<double> sample(const Channel& channel, double seconds);

/// A node that some clip drives.
struct Node {
    uint32_t target = 0;
    std::optional<uint32_t> parent;  ///< an earlier one
    dmat4 before{1};                 ///< what never moves between the parent, or else the model, and this
    dmat4 local{1};                  ///< while no channel drives it
    // Or else those of these that none drives.
    dvec3 translation{0};
    dvec4 rotation{0, 0, 0, 1};
    dvec3 scale{1};
};

/// A space that hangs from a node.
struct Attachment {
    std::optional<uint32_t> node;  ///< none if it never moves
    dmat4 inner{1};                ///< into the node's space, or without one into the model's
    dmat4 still{1};                ///< into the model's, in the default pose

    /// A space within this one.
    Attachment operator*(const dmat4& matrix) const { return {node, inner * matrix, still * matrix}; }
};

/// What moves in one model.
struct Hierarchy {
    std::vector<Node> nodes;
    /// The channels of each, in the order of their targets.
    std::vector<std::vector<Channel>> clips;

    void add_clip(std::vector<Channel> channels);
    /// Hangs a node, but for its `parent` and `before`, from a space. It is kept only if a channel drives it.
    Attachment hang(Node node, const Attachment& from, bool is_driven);

    std::span<const Channel> channels_of(size_t clip, uint32_t target) const;
    /// From each node's space to the model's.
    std::vector<dmat4> worlds_at(size_t clip, double seconds) const;
};

struct Motion {
    std::shared_ptr<const Hierarchy> hierarchy;
    Attachment attachment;
};

struct Influence {
    uint32_t joint = 0;
    float weight = 0;
};

/// What a morph target adds to a vertex.
struct MorphShift {
    vec3 position{0};
    uint32_t target = 0;
    vec3 normal{0};
};

/// A short list for each vertex.
template <class Entry>
struct VertexLists {
    std::vector<uint32_t> starts{0};
    std::vector<Entry> entries;

    VertexLists() = default;
    /// From entries in any order, each with its vertex.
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

/// The joints' matrices and the morphs' weights at one moment.
struct Deformation {
    std::vector<dmat4> joints;
    std::vector<double> weights;
};

struct Deformer {
    std::shared_ptr<const Hierarchy> hierarchy;
    /// With any, every vertex has an influence, and the mesh ends up in the model's space.
    std::vector<Attachment> joints;
    uint32_t target = 0;          ///< whose channels drive the weights
    std::vector<double> weights;  ///< while none does
    uint32_t first_vertex = 0;    ///< of the geometry's, from which the lists count
    VertexLists<Influence> influences;
    VertexLists<MorphShift> shifts;

    size_t vertex_count() const { return shifts.starts.size() - 1; }
    Deformation still() const;
    /// Whether the two go the same way in every pose.
    bool move_alike(uint32_t a, uint32_t b) const;
    dvec3 position(uint32_t vertex, dvec3 rest, const Deformation& deformation) const;
    dvec3 normal(uint32_t vertex, dvec3 rest, const Deformation& deformation) const;

private:
    dmat4 blend(uint32_t vertex, const Deformation& deformation) const;
};

}  // namespace gnomon::animation
