#include "engine/formats/assimp/animations.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/support/encoding.h"

namespace gnomon::imported {
namespace {

using animation::Attachment;
using animation::Path;

/// assimp's default for a file that gives no tick rate.
constexpr double default_ticks_per_second = 25;

/// Adds a channel, unless it has no valid keyframes. Keyframes that go back in time or are not finite are left out.
template <class Key, class Values>
void add_channel(animation::Channel channel, std::span<Key> keys, double ticks_per_second, const Values& values_of,
                 std::vector<animation::Channel>& channels) {
    std::vector<float> times;
    std::vector<float> values;
    for (const Key& key : keys) {
        const auto time = static_cast<float>(key.mTime / ticks_per_second);
        const std::vector<float> own = values_of(key);
        const bool is_finite = std::all_of(own.begin(), own.end(), [](float each) { return std::isfinite(each); });
        if (!is_finite || !std::isfinite(time) || (!times.empty() && time < times.back())) continue;
        times.push_back(time);
        values.insert(values.end(), own.begin(), own.end());
    }
    if (values.empty()) return;
    channel.times = std::make_shared<std::vector<float>>(std::move(times));
    channel.values = std::make_shared<std::vector<float>>(std::move(values));
    channels.push_back(std::move(channel));
}

animation::Node node_of(const aiMatrix4x4& matrix, uint32_t number) {
    aiVector3D scale;
    aiQuaternion orientation;
    aiVector3D shift;
    matrix.Decompose(scale, orientation, shift);
    return {.target = number,
            .local = matrix_of(matrix),
            .translation = vector_of(shift),
            .rotation = {orientation.x, orientation.y, orientation.z, orientation.w},
            .scale = vector_of(scale)};
}

class AssimpAnimations final : public Animations {
public:
    AssimpAnimations(const aiScene& source, const std::vector<PlacedNode>& nodes, bool animates);

    std::optional<animation::DeformedMesh> deform(size_t node, std::span<const aiMesh* const> meshes) override;

private:
    void read_clip(const aiAnimation& source);

    const std::vector<PlacedNode>& nodes_;
    std::shared_ptr<animation::TrsHierarchy> hierarchy_ = std::make_shared<animation::TrsHierarchy>();
    std::set<size_t> moved_;
};

AssimpAnimations::AssimpAnimations(const aiScene& source, const std::vector<PlacedNode>& nodes, bool animates)
    : Animations(nodes), nodes_(nodes) {
    hierarchy = hierarchy_;
    const auto is_collapsed = [](const PlacedNode& placed) { return animation::is_collapsed(placed.world); };
    const bool is_wanted = animates || std::any_of(nodes.begin(), nodes.end(), is_collapsed);
    for (const aiAnimation* clip : list(source.mAnimations, is_wanted ? source.mNumAnimations : 0)) {
        if (clip != nullptr) read_clip(*clip);
    }
    spaces.reserve(nodes.size());
    for (uint32_t number = 0; number < nodes.size(); ++number) {
        const PlacedNode& placed = nodes[number];
        animation::Node node = node_of(placed.node->mTransformation, number);
        // The root's own transform may have been replaced.
        if (!placed.parent) node.local = placed.world;
        const Attachment from = placed.parent ? spaces[*placed.parent] * translation(placed.shift) : Attachment();
        spaces.push_back(hierarchy_->attach_node(node, from, moved_.contains(number)));
    }
}

void AssimpAnimations::read_clip(const aiAnimation& source) {
    const double tick_rate = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : default_ticks_per_second;
    const auto of_vector = [](const aiVectorKey& key) { return std::vector{key.mValue.x, key.mValue.y, key.mValue.z}; };
    const auto of_quaternion = [](const aiQuatKey& key) {
        return std::vector{key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w};
    };
    std::vector<animation::Channel> channels;
    for (const aiNodeAnim* each : list(source.mChannels, source.mNumChannels)) {
        const std::optional<uint32_t> node = each == nullptr ? std::nullopt : node_called(each->mNodeName);
        if (!node) continue;
        add_channel({*node, Path::translation}, list(each->mPositionKeys, each->mNumPositionKeys), tick_rate, of_vector,
                    channels);
        add_channel({*node, Path::rotation}, list(each->mRotationKeys, each->mNumRotationKeys), tick_rate,
                    of_quaternion, channels);
        add_channel({*node, Path::scale}, list(each->mScalingKeys, each->mNumScalingKeys), tick_rate, of_vector,
                    channels);
    }
    if (channels.empty()) return;
    AnimationClip clip{source.mName.length > 0 ? source.mName.C_Str() : fmt::format("Animation {}", clips.size())};
    for (const animation::Channel& channel : channels) {
        moved_.insert(channel.target);
        clip.seconds = std::max<double>(clip.seconds, channel.times->back());
    }
    hierarchy_->add_clip(std::move(channels));
    clip.tracks = {{hierarchy_, clips.size()}};
    clips.push_back(std::move(clip));
}

std::optional<animation::DeformedMesh> AssimpAnimations::deform(size_t node, std::span<const aiMesh* const> meshes) {
    animation::Deformer deformer{.hierarchy = hierarchy, .target = static_cast<uint32_t>(node)};
    std::vector<std::pair<uint32_t, animation::Influence>> influences;
    uint32_t vertices = 0;
    for (const aiMesh* mesh : meshes) {
        const auto count = static_cast<uint32_t>(list(mesh->mVertices, mesh->mNumVertices).size());
        for (const aiBone* bone : list(mesh->mBones, mesh->mNumBones)) {
            const std::optional<uint32_t> joint = bone == nullptr ? std::nullopt : node_called(bone->mName);
            if (!joint) continue;
            // assimp identifies a bone only by its name.
            if (is_ambiguous(bone->mName)) {
                warnings.push_back(fmt::format("the skin of {} is not applied, because several nodes are called {}",
                                               excerpt(nodes_[node].name), excerpt(nodes_[*joint].name)));
                return std::nullopt;
            }
            for (const aiVertexWeight& each : list(bone->mWeights, bone->mNumWeights)) {
                if (each.mVertexId >= count || !(each.mWeight > 0)) continue;
                influences.push_back(
                    {vertices + each.mVertexId, {static_cast<uint32_t>(deformer.joints.size()), each.mWeight}});
            }
            deformer.joints.push_back(spaces[*joint] * matrix_of(bone->mOffsetMatrix));
        }
        vertices += count;
    }
    if (influences.empty()) return std::nullopt;
    deformer.set_influences(std::move(influences), vertices, spaces[node]);
    deformer.morph_deltas = {{}, vertices};
    return animation::DeformedMesh{std::move(deformer)};
}

}  // namespace

Animations::Animations(const std::vector<PlacedNode>& nodes) {
    for (uint32_t number = 0; number < nodes.size(); ++number)
        node_indices_.emplace(nodes[number].node->mName.C_Str(), number);
}

std::optional<uint32_t> Animations::node_called(const aiString& name) const {
    const auto found = node_indices_.lower_bound(name.C_Str());
    return found == node_indices_.end() || found->first != name.C_Str() ? std::nullopt : std::optional(found->second);
}

std::unique_ptr<Animations> read_animations(const aiScene& source, const std::vector<PlacedNode>& nodes,
                                            bool animates) {
    return std::make_unique<AssimpAnimations>(source, nodes, animates);
}

}  // namespace gnomon::imported
