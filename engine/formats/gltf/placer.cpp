#include "engine/formats/gltf/placer.h"

#include <algorithm>

namespace gnomon::gltf {
namespace {

using animation::Attachment;

class Placer {
public:
    Placer(Document& document, const std::vector<PlacedNode>& nodes, Animations& animations, const Progress& progress)
        : document_(document),
          nodes_(nodes),
          progress_(progress),
          animations_(animations),
          meshes_(document.root()["meshes"]) {}

    Model run() {
        count_uses();
        if (document_.root()["skins"]) {
            const std::vector<PlacedNode> all = all_nodes(document_);
            const std::vector<Attachment> of_all = animations_.attach(all);
            joints_.resize(document_.root()["nodes"].size());
            for (size_t at = 0; at < all.size(); ++at) joints_[all[at].index] = of_all[at];
        }
        // The ancestors of the current node, each with the index of the first object in its subtree.
        std::vector<std::pair<size_t, size_t>> path;
        const auto climb_to = [&](std::optional<size_t> parent) {
            for (; !path.empty() && path.back().first != parent; path.pop_back()) {
                const PlacedNode& node = nodes_[path.back().first];
                const std::string name = name_of(node_of(node));
                close_group(model_, name.empty() ? fmt::format("Node {}", node.index) : name, path.back().second);
            }
        };
        for (size_t at = 0; at < nodes_.size(); ++at) {
            climb_to(nodes_[at].parent);
            path.emplace_back(at, model_.scene.objects.size());
            if (node_of(nodes_[at])["mesh"]) place_node(nodes_[at], animations_.space_of(at));
        }
        climb_to({});
        model_.clips = animations_.clips();
        return std::move(model_);
    }

private:
    /// Nodes with equal keys share their triangles. A key is the mesh, the skin, and the node itself if it has morph
    /// weights of its own.
    using Key = std::tuple<size_t, std::optional<size_t>, std::optional<size_t>>;

    struct Entry {
        size_t uses = 0;
        std::shared_ptr<Model> read;
    };

    Json node_of(const PlacedNode& placed) const { return document_.root()["nodes"].at(placed.index); }

    Key key_of(const PlacedNode& placed) const {
        const Json node = node_of(placed);
        const bool has_own_weights = node["weights"] || animations_.drives_weights_of(placed.index);
        return {node["mesh"].index_into(meshes_), node["skin"] ? std::optional(node["skin"].whole()) : std::nullopt,
                has_own_weights ? std::optional(placed.index) : std::nullopt};
    }

    void count_uses() {
        size_t objects = 0;
        for (const PlacedNode& placed : nodes_) {
            if (!node_of(placed)["mesh"]) continue;
            const Key key = key_of(placed);
            const auto [entry, is_new] = entries_.try_emplace(key);
            const size_t count = instance_count(document_, node_of(placed));
            entry->second.uses += count;
            require_object_count(objects += count);
            if (!is_new) continue;
            const MeshSize size = size_of_mesh(document_, meshes_.at(std::get<0>(key)));
            total_.triangles += size.triangles;
            total_.vertices += size.vertices;
            require_within_limits(total_.triangles, total_.vertices);
        }
    }

    Model read(const PlacedNode& placed) {
        const Json node = node_of(placed);
        const Json mesh = document_.item("meshes", node["mesh"]);
        animation::Deformer deformer{.hierarchy = animations_.hierarchy(),
                                     .target = static_cast<uint32_t>(placed.index)};
        for (const Json& weight : (node["weights"] ? node : mesh)["weights"].items())
            deformer.weights.push_back(weight.number());
        const bool morphs = animations_.drives_weights_of(placed.index);
        for (const Json& primitive : mesh["primitives"].items()) {
            if (morphs) deformer.weights.resize(std::max(deformer.weights.size(), primitive["targets"].size()));
        }
        if (node["skin"]) {
            const Json skin = document_.item("skins", node["skin"]);
            for (const dmat4& inverse_bind : inverse_binds_of(document_, skin)) {
                const Json joint = skin["joints"].at(deformer.joints.size());
                deformer.joints.push_back(joints_.at(joint.index_into(document_.root()["nodes"])) * inverse_bind);
            }
        }
        if (deformer.joints.empty() && deformer.weights.empty()) return read_mesh(document_, mesh);
        const bool moves = morphs || deformer.has_moving_joint();
        Model model = read_mesh(document_, mesh, std::move(deformer), morphs);
        if (!moves) bake_deformer(model);
        return model;
    }

    void place_node(const PlacedNode& placed, Attachment space) {
        const Json node = node_of(placed);
        Entry& entry = entries_.at(key_of(placed));
        if (!entry.read) {
            progress_.report(static_cast<double>(triangles_read_) / static_cast<double>(total_.triangles + 1),
                             "Reading glTF");
            entry.read = std::make_shared<Model>(read(placed));
            triangles_read_ += entry.read->triangles.size();
        }
        const std::string name = name_for(*entry.read, placed);
        // A skinned mesh is placed by its joints alone, and ignores its node's transform.
        if (node["skin"] && meshes_.at(node["mesh"].whole())["primitives"].at(0)["attributes"]["JOINTS_0"]) space = {};
        const std::vector<dmat4> instances = instances_of(document_, node);
        if (entry.uses == 1 && instances.size() == 1 && !space.node && !entry.read->deformer) {
            entry.read->scene.objects[0].name = name;
            transform(*entry.read, space.default_pose * instances[0]);
            return append(model_, std::move(*entry.read));
        }
        const size_t first = model_.scene.objects.size();
        for (size_t at = 0; at < instances.size(); ++at) {
            const uint32_t object =
                add_object(model_, instances.size() > 1 ? fmt::format("{} {}", name, at + 1) : name);
            place(model_, placement_in(animations_.hierarchy(), space * instances[at], entry.read, object));
        }
        close_group(model_, name, first);
    }

    std::string name_for(const Model& mesh, const PlacedNode& placed) const {
        const std::string& own = mesh.scene.objects[0].name;
        if (!own.empty() && name_of(node_of(placed)).empty()) return own;
        if (!placed.name.empty()) return placed.name;
        const Json materials = document_.root()["materials"];
        const std::string name = mesh.parts.size() == 1 ? name_of(materials.at(mesh.parts[0].material)) : "";
        if (!name.empty()) return name;
        return meshes_.size() == 1 ? document_.file().stem().string() : fmt::format("Node {}", placed.index);
    }

    Document& document_;
    const std::vector<PlacedNode>& nodes_;
    Progress progress_;
    Animations& animations_;
    Json meshes_;
    std::map<Key, Entry> entries_;
    MeshSize total_;
    size_t triangles_read_ = 0;
    std::vector<Attachment> joints_;  ///< for each node of the file
    Model model_;
};

}  // namespace

Model place_meshes(Document& document, const std::vector<PlacedNode>& nodes, Animations& animations,
                   const Progress& progress) {
    return Placer(document, nodes, animations, progress).run();
}

}  // namespace gnomon::gltf
