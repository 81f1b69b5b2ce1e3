#include "engine/formats/assimp/fbx_animations.h"

#include <algorithm>

#include "engine/formats/fbx/deformers.h"
#include "engine/support/encoding.h"
#include "engine/support/error.h"

namespace gnomon::imported {
namespace {

/// The control point of each of assimp's vertices. assimp makes a vertex of each polygon's corner. If it splits a mesh
/// by material, the parts are in the order in which their materials first appear.
std::vector<uint32_t> control_points_of(const fbx::Object& geometry, bool is_split) {
    std::vector<int64_t> materials;
    if (is_split) materials = geometry["LayerElementMaterial"]["Materials"].integers();
    std::map<int64_t, size_t> part_indices;
    std::vector<std::vector<uint32_t>> parts;
    size_t polygon = 0;
    for (const int64_t index : geometry["PolygonVertexIndex"].integers()) {
        const auto [part, is_new] =
            part_indices.try_emplace(polygon < materials.size() ? materials[polygon] : 0, parts.size());
        if (is_new) parts.emplace_back();
        // A polygon's last index is stored inverted.
        parts[part->second].push_back(static_cast<uint32_t>(index < 0 ? ~index : index));
        if (index < 0) ++polygon;
    }
    std::vector<uint32_t> points;
    for (const std::vector<uint32_t>& part : parts) points.insert(points.end(), part.begin(), part.end());
    return points;
}

/// Whether assimp's vertices are indeed at those control points.
bool are_at(std::span<const aiMesh* const> meshes, const fbx::Object& geometry, const std::vector<uint32_t>& points) {
    const std::vector<double> coordinates = geometry["Vertices"].numbers();
    size_t vertex = 0;
    for (const aiMesh* mesh : meshes) {
        for (const aiVector3D& position : list(mesh->mVertices, mesh->mNumVertices)) {
            if (vertex == points.size() || points[vertex] >= coordinates.size() / 3) return false;
            const double* first = &coordinates[size_t{3} * points[vertex++]];
            const dvec3 expected(first[0], first[1], first[2]);
            // assimp has rounded them to single precision.
            if (glm::distance(vector_of(position), expected) > 1e-5 * glm::length(expected) + 1e-12) return false;
        }
    }
    return vertex == points.size();
}

template <class Entry>
animation::VertexLists<Entry> gathered(const animation::VertexLists<Entry>& lists,
                                       const std::vector<uint32_t>& points) {
    animation::VertexLists<Entry> result;
    for (const uint32_t point : points) result.push_back(lists[point]);
    return result;
}

class FbxAnimations final : public Animations {
public:
    FbxAnimations(const fbx::Document& document, const std::vector<PlacedNode>& placed, bool animates)
        : Animations(placed), nodes_(fbx::list_nodes(document)) {
        const auto have_one_parent = [](const PlacedNode& a, const fbx::Node& b) { return a.parent == b.parent; };
        if (!std::equal(placed.begin(), placed.end(), nodes_.begin(), nodes_.end(), have_one_parent))
            fail("it is damaged: assimp reads {} of its {} nodes", placed.size() - 1, nodes_.size() - 1);
        const std::string obstacle = fbx::unsupported_deformer(document);
        if (!obstacle.empty()) warnings.push_back(obstacle + ", so its shape may be off");
        const auto is_collapsed = [](const fbx::Node& node) { return animation::is_collapsed(node.rest.matrix()); };
        const bool is_wanted = animates || std::any_of(nodes_.begin(), nodes_.end(), is_collapsed);
        const auto rig = std::make_shared<fbx::Rig>(
            nodes_, is_wanted ? fbx::read_clips(document, obstacle, warnings) : std::vector<fbx::Clip>());
        hierarchy = rig;
        for (const fbx::Clip& clip : rig->clips()) clips.push_back({clip.name, clip.seconds(), {{rig, clips.size()}}});
        for (size_t node = 0; node < nodes_.size(); ++node)
            spaces.push_back(rig->space_of(node) * fbx::geometric_transform(*nodes_[node].object));
        deformers_.emplace(nodes_, rig);
    }

    std::optional<animation::DeformedMesh> deform(size_t node, std::span<const aiMesh* const> meshes) override {
        const fbx::Object& object = *nodes_[node].object;
        for (const fbx::Object* geometry : object.children("Geometry", "Mesh")) {
            std::optional<animation::DeformedMesh> mesh = deformers_->read(node, *geometry);
            if (!mesh) continue;
            const std::vector<uint32_t> points = control_points_of(*geometry, meshes.size() > 1);
            if (!are_at(meshes, *geometry, points)) {
                warnings.push_back(
                    fmt::format("{} is not deformed: its skin or blend shapes do not cover all its meshes",
                                excerpt(object.name())));
                break;
            }
            mesh->deformer.influences = gathered(mesh->deformer.influences, points);
            mesh->deformer.morph_deltas = gathered(mesh->deformer.morph_deltas, points);
            return mesh;
        }
        return std::nullopt;
    }

private:
    std::vector<fbx::Node> nodes_;
    std::optional<fbx::DeformerReader> deformers_;
};

}  // namespace

std::string without_rig(std::string_view bytes, const fbx::Document& document) {
    std::string copy(bytes);
    // assimp skips an object whose type it does not know.
    for (const std::string_view type : {"AnimationStack", "Deformer"}) {
        for (const fbx::Object* object : document.all(type))
            copy[static_cast<size_t>(object->type().data() - bytes.data())] = 'X';
    }
    return copy;
}

std::unique_ptr<Animations> read_fbx_animations(const fbx::Document& document, const std::vector<PlacedNode>& nodes,
                                                bool animates) {
    return std::make_unique<FbxAnimations>(document, nodes, animates);
}

}  // namespace gnomon::imported
