#include "engine/scene/animation.h"

#include <algorithm>

namespace gnomon::animation {
namespace {

bool has_earlier_target(const Channel& a, const Channel& b) {
    return a.target < b.target;
}

/// Spherical linear interpolation of quaternions, along the shorter arc.
void slerp(std::vector<double>& from, const std::vector<double>& to, double t) {
    const dvec4 a = glm::normalize(dvec4(from[0], from[1], from[2], from[3]));
    const dvec4 b = glm::normalize(dvec4(to[0], to[1], to[2], to[3]));
    const dvec4 goal = glm::dot(a, b) < 0 ? -b : b;
    const double angle = 2 * std::atan2(glm::distance(a, goal), glm::length(a + goal));
    const dvec4 between =
        angle > 0 ? (std::sin((1 - t) * angle) * a + std::sin(t * angle) * goal) / std::sin(angle) : a;
    from = {between.x, between.y, between.z, between.w};
}

}  // namespace

std::vector<double> sample(const Channel& channel, double seconds) {
    const std::vector<float>& times = *channel.times;
    const size_t rows = channel.interpolation == Interpolation::cubic ? 3 : 1;
    const size_t width = channel.values->size() / times.size() / rows;
    // `which` is -1 for the in-tangent, 0 for the value and 1 for the out-tangent.
    const auto row = [&](size_t key, int which = 0) {
        const float* first = channel.values->data() + (key * rows + rows / 2 + which) * width;
        return std::vector<double>(first, first + width);
    };
    // Compare in single precision, as keyframe times are stored, so that a step at 0.1 s has been taken at 0.1 s.
    const auto next =
        static_cast<size_t>(std::upper_bound(times.begin(), times.end(), static_cast<float>(seconds)) - times.begin());
    std::vector<double> value = row(std::max<size_t>(next, 1) - 1);
    if (next == 0 || next == times.size() || channel.interpolation == Interpolation::step) return value;

    const double span = double{times[next]} - times[next - 1];
    const double t = std::clamp((seconds - times[next - 1]) / span, 0.0, 1.0);
    const std::vector<double> goal = row(next);
    if (channel.interpolation == Interpolation::cubic) {
        const std::vector<double> out_tangent = row(next - 1, 1);
        const std::vector<double> in_tangent = row(next, -1);
        for (size_t i = 0; i < width; ++i) {
            value[i] = glm::mix(value[i], goal[i], t * t * (3 - 2 * t)) +
                       span * t * (1 - t) * ((1 - t) * out_tangent[i] - t * in_tangent[i]);
        }
    } else if (channel.path == Path::rotation) {
        slerp(value, goal, t);
    } else {
        for (size_t i = 0; i < width; ++i) value[i] = glm::mix(value[i], goal[i], t);
    }
    return value;
}

void TrsHierarchy::add_clip(std::vector<Channel> channels) {
    std::stable_sort(channels.begin(), channels.end(), has_earlier_target);
    clips.push_back(std::move(channels));
}

Attachment TrsHierarchy::attach_node(Node node, const Attachment& from, bool is_animated) {
    if (!is_animated) return from * node.local;
    node.parent = from.node;
    node.before = from.inner;
    nodes.push_back(node);
    return {static_cast<uint32_t>(nodes.size() - 1), dmat4(1), from.default_pose * node.local};
}

std::span<const Channel> TrsHierarchy::channels_of(size_t clip, uint32_t target) const {
    const auto [first, end] =
        std::equal_range(clips[clip].begin(), clips[clip].end(), Channel{target}, has_earlier_target);
    return {first, end};
}

std::vector<dmat4> TrsHierarchy::world_matrices_at(size_t clip, double seconds) const {
    std::vector<dmat4> worlds;
    worlds.reserve(nodes.size());
    for (Node node : nodes) {
        for (const Channel& channel : channels_of(clip, node.target)) {
            if (channel.path == Path::weights) continue;
            const std::vector<double> value = sample(channel, seconds);
            if (channel.path == Path::rotation) {
                node.rotation = {value[0], value[1], value[2], value[3]};
            } else {
                (channel.path == Path::scale ? node.scale : node.translation) = dvec3(value[0], value[1], value[2]);
            }
            node.local = compose(node.translation, node.rotation, node.scale);
        }
        worlds.push_back((node.parent ? worlds[*node.parent] * node.before : node.before) * node.local);
    }
    return worlds;
}

void TrsHierarchy::update_weights(size_t clip, double seconds, uint32_t target, std::vector<double>& weights) const {
    const size_t count = weights.size();
    for (const Channel& channel : channels_of(clip, target)) {
        if (channel.path == Path::weights) weights = sample(channel, seconds);
    }
    weights.resize(count);
}

void Deformer::set_influences(std::vector<std::pair<uint32_t, Influence>> pairs, size_t vertices,
                              const Attachment& unskinned) {
    std::vector<bool> is_skinned(vertices);
    for (const auto& pair : pairs) is_skinned[pair.first] = true;
    for (uint32_t vertex = 0; vertex < vertices; ++vertex) {
        if (!is_skinned[vertex]) pairs.push_back({vertex, {static_cast<uint32_t>(joints.size()), 1}});
    }
    joints.push_back(unskinned);
    influences = {pairs, vertices};
}

bool Deformer::has_moving_joint() const {
    return std::any_of(joints.begin(), joints.end(), [](const Attachment& joint) { return joint.node.has_value(); });
}

Deformation Deformer::default_pose() const {
    Deformation deformation{.weights = weights};
    for (const Attachment& joint : joints) deformation.joints.push_back(joint.default_pose);
    return deformation;
}

bool Deformer::deform_alike(uint32_t a, uint32_t b) const {
    const auto are_equal = [&](const auto& lists, const auto& same) {
        return std::equal(lists[a].begin(), lists[a].end(), lists[b].begin(), lists[b].end(), same);
    };
    return are_equal(influences, [](const Influence& x,
                                    const Influence& y) { return x.joint == y.joint && x.weight == y.weight; }) &&
           are_equal(morph_deltas, [](const MorphDelta& x, const MorphDelta& y) {
               return x.target == y.target && x.position == y.position;
           });
}

dmat4 Deformer::skin_matrix(uint32_t vertex, const Deformation& deformation) const {
    dmat4 sum(0);
    for (const Influence& each : influences[vertex]) sum += double{each.weight} * deformation.joints[each.joint];
    // Normalise by the matrix's last element, which holds the sum of the weights. That sum is not always 1.
    return sum / sum[3][3];
}

dvec3 Deformer::position(uint32_t vertex, dvec3 rest, const Deformation& deformation) const {
    for (const MorphDelta& delta : morph_deltas[vertex])
        rest += deformation.weights[delta.target] * dvec3(delta.position);
    return joints.empty() ? rest : transformed(skin_matrix(vertex, deformation), rest);
}

dvec3 Deformer::normal(uint32_t vertex, dvec3 rest, const Deformation& deformation) const {
    if (rest == dvec3(0)) return rest;
    for (const MorphDelta& delta : morph_deltas[vertex])
        rest += deformation.weights[delta.target] * dvec3(delta.normal);
    return joints.empty() ? rest : transformed_normal(dmat3(skin_matrix(vertex, deformation)), rest);
}

}  // namespace gnomon::animation
