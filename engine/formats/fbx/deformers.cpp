#include "engine/formats/fbx/deformers.h"

#include <algorithm>

#include "engine/support/encoding.h"
#include "engine/support/error.h"

namespace gnomon::fbx {
namespace {

bool uses_dual_quaternions(const Object& skin) {
    const std::string_view type = skin["SkinningType"].value().bytes;
    if (type != "Blend") return type == "DualQuaternion";
    const std::vector<double> weights = skin["BlendWeights"].numbers();
    return std::any_of(weights.begin(), weights.end(), [](double weight) { return weight > 0; });
}

/// Calls `visit(position in the list, control point)` for the Indexes of a shape or a cluster. Exporters leave indices
/// of deleted points behind, which are skipped.
template <class Visit>
void for_each_point(const Object& owner, size_t values, size_t points, const Visit& visit) {
    const std::vector<int64_t> indices = owner["Indexes"].integers();
    if (values < indices.size())
        fail("the deformer {} has {} values for {} points", excerpt(owner.name()), values, indices.size());
    for (size_t at = 0; at < indices.size(); ++at) {
        if (static_cast<uint64_t>(indices[at]) < points) visit(at, static_cast<uint32_t>(indices[at]));
    }
}

void add_deltas(const Object& channel, const Object& shape, uint32_t target, size_t points,
                std::vector<std::pair<uint32_t, animation::MorphDelta>>& deltas) {
    const std::vector<double> positions = shape["Vertices"].numbers();
    std::vector<double> normals = shape["Normals"].numbers();
    normals.resize(positions.size());
    // Blender uses FullWeights for a shape's vertex group: a percentage for each point, and not one for each shape.
    const std::vector<double> percents = channel["FullWeights"].numbers();
    const bool is_masked =
        percents.size() == positions.size() / 3 && percents.size() > channel.children("Geometry").size();
    for_each_point(shape, positions.size() / 3, points, [&](size_t at, uint32_t point) {
        const auto vector = [&](const std::vector<double>& list) {
            return vec3(dvec3(list[3 * at], list[3 * at + 1], list[3 * at + 2]) * (is_masked ? percents[at] / 100 : 1));
        };
        const animation::MorphDelta delta{vector(positions), target, vector(normals)};
        if (delta.position != vec3(0) || delta.normal != vec3(0)) deltas.emplace_back(point, delta);
    });
}

/// A cluster's transform from the mesh's node to the bone, in the bind pose.
dmat4 inverse_bind_of(const Object& cluster) {
    const std::vector<double> numbers = cluster["Transform"].numbers();
    if (numbers.size() != 16) fail("the deformer {} has no Transform of 16 numbers", excerpt(cluster.name()));
    dmat4 matrix(1);
    for (size_t column = 0; column < 4; ++column) {
        const double* first = &numbers[4 * column];
        matrix[static_cast<int>(column)] = {first[0], first[1], first[2], column == 3};
    }
    return matrix;
}

}  // namespace

std::string unsupported_deformer(const Document& document) {
    for (const Object* geometry : document.all("Geometry")) {
        for (const Object* deformer : geometry->children("Deformer")) {
            const auto is_additive = [](const Object* cluster) {
                return (*cluster)["Mode"].value().bytes == "Additive";
            };
            const std::vector<const Object*> clusters = deformer->children("Deformer", "Cluster");
            const char* kind = deformer->subtype() == "VertexCacheDeformer"                 ? "a vertex cache"
                               : uses_dual_quaternions(*deformer)                           ? "dual quaternion skinning"
                               : std::any_of(clusters.begin(), clusters.end(), is_additive) ? "additive skinning"
                                                                                            : nullptr;
            if (kind == nullptr || geometry->destinations.empty()) continue;
            return fmt::format("{} uses {}, which is not supported", excerpt(geometry->destinations[0].object->name()),
                               kind);
        }
    }
    return {};
}

DeformerReader::DeformerReader(const std::vector<Node>& nodes, std::shared_ptr<Rig> rig)
    : nodes_(nodes), rig_(std::move(rig)) {
    for (size_t node = 0; node < nodes.size(); ++node) first_nodes_.emplace(nodes[node].object->id, node);
}

std::optional<animation::DeformedMesh> DeformerReader::read(size_t node, const Object& geometry) {
    const std::vector<const Object*> channels = active_channels(geometry);
    const std::vector<const Object*> skins = geometry.children("Deformer", "Skin");
    if (channels.empty() && skins.empty()) return std::nullopt;
    const size_t points = geometry["Vertices"].numbers().size() / 3;
    animation::DeformedMesh mesh{{.hierarchy = rig_}, rig_->space_of(node) * geometric_transform(*nodes_[node].object)};
    mesh.morphs =
        std::any_of(channels.begin(), channels.end(), [&](const Object* each) { return rig_->animates(each->id); });
    read_shapes(channels, points, mesh.deformer);
    if (skins.empty()) return mesh;
    // The skin is bound to the first node that shows the mesh. Any other shows a copy of the skinned mesh.
    const size_t first = first_nodes_.emplace(geometry.id, node).first->second;
    read_skin(*skins.front(), first, points, mesh.deformer);
    mesh.space = first == node ? animation::Attachment()
                               : rig_->space_of(node) * glm::inverse(rig_->space_of(first).default_pose);
    return mesh;
}

std::vector<const Object*> DeformerReader::active_channels(const Object& geometry) const {
    std::vector<const Object*> channels;
    for (const Object* blend_shape : geometry.children("Deformer", "BlendShape")) {
        for (const Object* channel : blend_shape->children("Deformer", "BlendShapeChannel")) {
            if (rig_->animates(channel->id) || deform_percent(*channel) != 0) channels.push_back(channel);
        }
    }
    return channels;
}

void DeformerReader::read_shapes(const std::vector<const Object*>& channels, size_t points,
                                 animation::Deformer& deformer) {
    std::vector<BlendChannel> sliders;
    std::vector<std::pair<uint32_t, animation::MorphDelta>> deltas;
    uint32_t target = 0;
    for (const Object* channel : channels) {
        const std::vector<const Object*> shapes = channel->children("Geometry", "Shape");
        const BlendChannel& slider = sliders.emplace_back(*channel, shapes.size());
        slider.append_weights(slider.percent, deformer.weights);
        for (const Object* shape : shapes) add_deltas(*channel, *shape, target++, points, deltas);
    }
    deformer.target = rig_->add_blend_channels(std::move(sliders));
    deformer.morph_deltas = {deltas, points};
    deformer.influences = {{}, points};
}

void DeformerReader::read_skin(const Object& skin, size_t node, size_t points, animation::Deformer& deformer) const {
    const dmat4 geometric = geometric_transform(*nodes_[node].object);
    std::vector<std::pair<uint32_t, animation::Influence>> influences;
    for (const Object* cluster : skin.children("Deformer", "Cluster")) {
        const std::vector<const Object*> bones = cluster->children("Model");
        const auto bone = bones.empty() ? first_nodes_.end() : first_nodes_.find(bones.front()->id);
        const std::vector<double> weights = (*cluster)["Weights"].numbers();
        if (bone == first_nodes_.end() || weights.empty()) continue;
        const auto joint = static_cast<uint32_t>(deformer.joints.size());
        for_each_point(*cluster, weights.size(), points, [&](size_t at, uint32_t point) {
            const auto weight = static_cast<float>(weights[at]);
            if (weight > 0) influences.push_back({point, {joint, weight}});
        });
        deformer.joints.push_back(rig_->space_of(bone->second) * (inverse_bind_of(*cluster) * geometric));
    }
    deformer.set_influences(std::move(influences), points, rig_->space_of(node) * geometric);
}

}  // namespace gnomon::fbx
