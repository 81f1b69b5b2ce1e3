#include "engine/formats/assimp/animations.h"

#include <fmt/format.h>

#include <algorithm>

namespace gnomon::imported {
namespace {

using animation::Attachment;
using animation::Path;

/// assimp's default for a file that gives no tick rate.
constexpr double default_ticks_per_second = 25;
/// The limit for one mesh, which bounds the memory that a corrupt keyframe can ask for.
constexpr unsigned max_morph_targets = 4096;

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

void add_weights(const aiMeshMorphAnim& source, uint32_t target, double tick_rate,
                 std::vector<animation::Channel>& channels) {
    const auto keys = list(source.mKeys, source.mNumKeys);
    unsigned count = 0;
    for (const aiMeshMorphKey& key : keys) {
        for (const unsigned morph : list(key.mValues, key.mNumValuesAndWeights))
            count = std::max(count, std::min(morph, max_morph_targets - 1) + 1);
    }
    const auto weights_of = [&](const aiMeshMorphKey& key) {
        std::vector<float> weights(count);
        for (size_t at = 0; at < list(key.mValues, key.mNumValuesAndWeights).size(); ++at) {
            if (key.mValues[at] < count) weights[key.mValues[at]] = static_cast<float>(key.mWeights[at]);
        }
        return weights;
    };
    add_channel({target, Path::weights}, keys, tick_rate, weights_of, channels);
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

/// assimp stores each morph target as absolute positions and normals, which are converted to deltas here.
void add_morph_deltas(const aiMesh& mesh, uint32_t first,
                      std::vector<std::pair<uint32_t, animation::MorphDelta>>& morph_deltas) {
    const auto targets = list(mesh.mAnimMeshes, mesh.mNumAnimMeshes);
    for (uint32_t target = 0; target < targets.size(); ++target) {
        const aiAnimMesh* shape = targets[target];
        if (shape == nullptr || shape->mNumVertices != mesh.mNumVertices) continue;
        for (uint32_t at = 0; at < list(mesh.mVertices, mesh.mNumVertices).size(); ++at) {
            const auto change = [&](const aiVector3D* to, const aiVector3D* from) {
                return to != nullptr && from != nullptr ? vec3(vector_of(to[at] - from[at])) : vec3(0);
            };
            const animation::MorphDelta shift{change(shape->mVertices, mesh.mVertices), target,
                                              change(shape->mNormals, mesh.mNormals)};
            if (shift.position != vec3(0) || shift.normal != vec3(0)) morph_deltas.emplace_back(first + at, shift);
        }
    }
}

}  // namespace

Animations::Animations(const aiScene& source, const std::vector<PlacedNode>& nodes, bool is_wanted) {
    const auto clips = list(source.mAnimations, is_wanted ? source.mNumAnimations : 0);
    for (uint32_t number = 0; number < nodes.size(); ++number)
        node_indices_.emplace(nodes[number].node->mName.C_Str(), number);
    for (const aiAnimation* clip : clips) {
        if (clip != nullptr) read_clip(*clip);
    }
    spaces_.reserve(nodes.size());
    for (uint32_t number = 0; number < nodes.size(); ++number) {
        const PlacedNode& placed = nodes[number];
        animation::Node node = node_of(placed.node->mTransformation, number);
        // The root's own transform may have been replaced.
        if (!placed.parent) node.local = placed.world;
        const Attachment from = placed.parent ? spaces_[*placed.parent] * translation(placed.shift) : Attachment();
        spaces_.push_back(hierarchy_->attach_node(node, from, moved_.contains(number)));
    }
}

std::optional<uint32_t> Animations::node_called(const aiString& name) const {
    std::string text = name.C_Str();
    // An FBX morph channel is named by its node, a star and the index of its mesh.
    if (!node_indices_.contains(text)) text = text.substr(0, text.rfind('*'));
    const auto found = node_indices_.find(text);
    return found == node_indices_.end() ? std::nullopt : std::optional(found->second);
}

void Animations::read_clip(const aiAnimation& source) {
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
    for (const aiMeshMorphAnim* each : list(source.mMorphMeshChannels, source.mNumMorphMeshChannels)) {
        const std::optional<uint32_t> node = each == nullptr ? std::nullopt : node_called(each->mName);
        if (node) add_weights(*each, *node, tick_rate, channels);
    }
    if (channels.empty()) return;
    AnimationClip clip{source.mName.length > 0 ? source.mName.C_Str() : fmt::format("Animation {}", clips_.size())};
    for (const animation::Channel& channel : channels) {
        (channel.path == Path::weights ? morphed_ : moved_).insert(channel.target);
        clip.seconds = std::max<double>(clip.seconds, channel.times->back());
    }
    hierarchy_->add_clip(std::move(channels));
    clip.tracks = {{hierarchy_, clips_.size()}};
    clips_.push_back(std::move(clip));
}

bool Animations::deforms(size_t node, std::span<const aiMesh* const> meshes) const {
    for (const aiMesh* mesh : meshes) {
        if (mesh->mNumAnimMeshes > 0 && morphed_.contains(node)) return true;
        for (const aiBone* bone : list(mesh->mBones, mesh->mNumBones)) {
            const std::optional<uint32_t> joint = bone == nullptr ? std::nullopt : node_called(bone->mName);
            if (joint && spaces_[*joint].node) return true;
        }
    }
    return false;
}

animation::Deformer Animations::deformer_for(size_t node, std::span<const aiMesh* const> meshes) const {
    animation::Deformer deformer{.hierarchy = hierarchy_, .target = static_cast<uint32_t>(node)};
    std::vector<std::pair<uint32_t, animation::Influence>> influences;
    std::vector<std::pair<uint32_t, animation::MorphDelta>> morph_deltas;
    std::vector<bool> is_skinned;
    for (const aiMesh* mesh : meshes) {
        const auto first = static_cast<uint32_t>(is_skinned.size());
        is_skinned.resize(first + list(mesh->mVertices, mesh->mNumVertices).size());
        deformer.weights.resize(std::max<size_t>(deformer.weights.size(), mesh->mNumAnimMeshes));
        if (morphed_.contains(node)) add_morph_deltas(*mesh, first, morph_deltas);
        for (const aiBone* bone : list(mesh->mBones, mesh->mNumBones)) {
            const std::optional<uint32_t> joint = bone == nullptr ? std::nullopt : node_called(bone->mName);
            if (!joint) continue;
            for (const aiVertexWeight& each : list(bone->mWeights, bone->mNumWeights)) {
                if (each.mVertexId >= is_skinned.size() - first || !(each.mWeight > 0)) continue;
                influences.push_back(
                    {first + each.mVertexId, {static_cast<uint32_t>(deformer.joints.size()), each.mWeight}});
                is_skinned[first + each.mVertexId] = true;
            }
            Attachment& own = deformer.joints.emplace_back(spaces_[*joint] * matrix_of(bone->mOffsetMatrix));
            // Models in these formats open in their bind pose.
            own.default_pose = spaces_[node].default_pose;
        }
    }
    if (!deformer.joints.empty()) {
        for (uint32_t vertex = 0; vertex < is_skinned.size(); ++vertex) {
            if (!is_skinned[vertex]) influences.push_back({vertex, {static_cast<uint32_t>(deformer.joints.size()), 1}});
        }
        deformer.joints.push_back(spaces_[node]);
    }
    deformer.influences = {influences, is_skinned.size()};
    deformer.morph_deltas = {morph_deltas, is_skinned.size()};
    return deformer;
}

}  // namespace gnomon::imported
