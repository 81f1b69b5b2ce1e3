#include "engine/formats/gltf/nodes.h"

#include "engine/formats/gltf/accessor.h"
#include "engine/formats/limits.h"

namespace gnomon::gltf {
namespace {

constexpr dvec4 no_rotation(0, 0, 0, 1);
constexpr std::array<std::string_view, 3> instance_attributes{"TRANSLATION", "ROTATION", "SCALE"};

/// Reads a matrix in column-major order. The last row is assumed to be that of an affine transform.
template <class Entry>
dmat4 matrix_from(const Entry& entry) {
    dmat4 matrix(1);
    for (int at = 0; at < 16; ++at) {
        if (at % 4 != 3) matrix[at / 4][at % 4] = entry(static_cast<size_t>(at));
    }
    return matrix;
}

dmat4 local_transform(const Json& node) {
    if (const Json matrix = node["matrix"]) return matrix_from([&](size_t at) { return matrix.at(at).number(); });
    return compose(node["translation"].vector(dvec3(0)), node["rotation"].vector(no_rotation),
                   node["scale"].vector(dvec3(1)));
}

/// Traverses the nodes depth first, with an explicit stack so that a deep hierarchy cannot overflow the call stack.
std::vector<PlacedNode> traverse_nodes(const Json& nodes, const std::vector<size_t>& roots, bool only_visible) {
    struct Step {
        size_t placed;
        size_t next_child;
    };
    std::vector<PlacedNode> placed;
    std::vector<Step> path;
    std::vector<bool> on_path(nodes.size());
    const auto enter = [&](size_t index, const PlacedNode& parent) {
        const Json node = nodes.at(index);
        if (on_path[index]) node.refuse("it is its own ancestor: the nodes form a cycle");
        if (placed.size() > nodes.size() + limits::repeated_nodes) node.refuse("nodes have too many parents");
        if (only_visible && !node.extension("KHR_node_visibility")["visible"].flag(true)) return;
        on_path[index] = true;
        const std::optional<size_t> above = path.empty() ? std::nullopt : std::optional(path.back().placed);
        path.push_back({placed.size(), 0});
        const std::string name = name_of(node).substr(0, 256);
        placed.push_back({index, parent.world * local_transform(node), name.empty() ? parent.name : name, above});
    };
    for (const size_t root : roots) {
        enter(root, {});
        while (!path.empty()) {
            const PlacedNode& current = placed[path.back().placed];
            const Json children = nodes.at(current.index)["children"];
            if (path.back().next_child < children.size()) {
                enter(children.at(path.back().next_child++).index_into(nodes), current);
            } else {
                on_path[current.index] = false;
                path.pop_back();
            }
        }
    }
    return placed;
}

std::vector<size_t> parentless(const Json& nodes) {
    std::vector<bool> is_child(nodes.size());
    for (const Json& node : nodes.items()) {
        for (const Json& child : node["children"].items()) is_child[child.index_into(nodes)] = true;
    }
    std::vector<size_t> roots;
    for (size_t index = 0; index < is_child.size(); ++index) {
        if (!is_child[index]) roots.push_back(index);
    }
    if (roots.empty() && !is_child.empty()) nodes.refuse("every one has a parent: the nodes form a cycle");
    return roots;
}

}  // namespace

std::vector<PlacedNode> nodes_in_scene(const Document& document) {
    const Json& root = document.root();
    const Json nodes = root["nodes"];
    const Json scene = root["scene"] && root["scenes"] ? document.item("scenes", root["scene"]) : root["scenes"].at(0);
    std::vector<size_t> roots;
    for (const Json& index : scene["nodes"].items()) roots.push_back(index.index_into(nodes));
    return traverse_nodes(nodes, roots.empty() ? parentless(nodes) : roots, true);
}

std::vector<PlacedNode> all_nodes(const Document& document) {
    const Json nodes = document.root()["nodes"];
    return traverse_nodes(nodes, parentless(nodes), false);
}

animation::Node read_node(const Document& document, size_t index) {
    const Json node = document.root()["nodes"].at(index);
    return {.target = static_cast<uint32_t>(index),
            .local = local_transform(node),
            .translation = node["translation"].vector(dvec3(0)),
            .rotation = node["rotation"].vector(no_rotation),
            .scale = node["scale"].vector(dvec3(1))};
}

size_t instance_count(const Document& document, const Json& node) {
    for (const std::string_view name : instance_attributes) {
        const Json index = node.extension("EXT_mesh_gpu_instancing")["attributes"][name];
        if (index) return document.item("accessors", index)["count"].whole();
    }
    return 1;
}

std::vector<dmat4> instances_of(Document& document, const Json& node) {
    const size_t count = instance_count(document, node);
    std::array<std::optional<Accessor>, 3> lists;
    for (size_t kind = 0; kind < lists.size(); ++kind) {
        const Json index = node.extension("EXT_mesh_gpu_instancing")["attributes"][instance_attributes[kind]];
        if (index) lists[kind] = require_shape(read_accessor(document, index), index, 3, count);
    }
    std::vector<dmat4> instances(count);
    for (size_t at = 0; at < count; ++at) {
        const auto value = [&](size_t kind, const dvec4& none) { return lists[kind] ? (*lists[kind])[at] : none; };
        instances[at] = compose(value(0, dvec4(0)), value(1, no_rotation), value(2, dvec4(1)));
    }
    return instances;
}

std::vector<dmat4> inverse_binds_of(Document& document, const Json& skin) {
    std::vector<dmat4> matrices(skin["joints"].size(), dmat4(1));
    const Json index = skin["inverseBindMatrices"];
    if (!index) return matrices;
    const Accessor numbers = require_shape(read_accessor(document, index), index, 16, matrices.size());
    for (size_t joint = 0; joint < matrices.size(); ++joint)
        matrices[joint] = matrix_from([&](size_t at) { return numbers.component(joint, at); });
    return matrices;
}

}  // namespace gnomon::gltf
