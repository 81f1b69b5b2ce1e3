#include "engine/formats/fbx/rig.h"

#include "engine/formats/limits.h"
#include "engine/support/error.h"

namespace gnomon::fbx {

std::vector<Node> list_nodes(const Document& document) {
    const size_t max_nodes = document.all("Model").size() + limits::repeated_nodes;
    std::vector<Node> nodes;
    for (std::vector<Node> waiting{{&document.root()}}; !waiting.empty();) {
        if (nodes.size() + waiting.size() > max_nodes) fail("its nodes form a cycle, or have too many parents");
        const Node& parent = nodes.emplace_back(waiting.back());
        waiting.pop_back();
        const std::vector<const Object*> children = parent.object->children("Model");
        for (auto child = children.rbegin(); child != children.rend(); ++child) {
            // These are the handles of MotionBuilder's control rigs, which assimp leaves out too.
            if ((*child)->subtype() == "IKEffector" || (*child)->subtype() == "FKEffector") continue;
            waiting.push_back({*child, nodes.size() - 1, NodeTransform(**child).under(parent.rest)});
        }
    }
    return nodes;
}

Rig::Rig(const std::vector<Node>& nodes, std::vector<Clip> clips) : clips_(std::move(clips)) {
    for (const Clip& clip : clips_) {
        for (const auto& [id, tracks] : clip.tracks) animated_.insert(id);
    }
    spaces_.reserve(nodes.size());
    for (const auto& [object, parent, rest] : nodes) {
        if (parent && (animates(object->id) || spaces_[*parent].node)) {
            moving_.push_back({object->id, NodeTransform(*object), spaces_[*parent].node, nodes[*parent].rest});
            spaces_.push_back({static_cast<uint32_t>(moving_.size() - 1), dmat4(1), rest.matrix()});
        } else {
            spaces_.push_back(animation::Attachment() * rest.matrix());
        }
    }
}

uint32_t Rig::add_blend_channels(std::vector<BlendChannel> channels) {
    blend_channels_.push_back(std::move(channels));
    return static_cast<uint32_t>(blend_channels_.size() - 1);
}

std::vector<dmat4> Rig::world_matrices_at(size_t clip, double seconds) const {
    const double time = clips_[clip].time_at(seconds);
    std::vector<WorldTransform> worlds;
    std::vector<dmat4> matrices;
    worlds.reserve(moving_.size());
    matrices.reserve(moving_.size());
    for (const MovingNode& node : moving_) {
        NodeTransform transform = node.transform;
        for (const Track& track : clips_[clip].tracks_of(node.id))
            transform.values[track.property][track.axis] = track.curve->at(time);
        worlds.push_back(transform.under(node.parent ? worlds[*node.parent] : node.parent_at_rest));
        matrices.push_back(worlds.back().matrix());
    }
    return matrices;
}

void Rig::update_weights(size_t clip, double seconds, uint32_t target, std::vector<double>& weights) const {
    const double time = clips_[clip].time_at(seconds);
    weights.clear();
    for (const BlendChannel& channel : blend_channels_[target]) {
        const std::span<const Track> tracks = clips_[clip].tracks_of(channel.id);
        channel.append_weights(tracks.empty() ? channel.percent : tracks.back().curve->at(time), weights);
    }
}

}  // namespace gnomon::fbx
