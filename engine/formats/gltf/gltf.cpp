#include <algorithm>

#include "engine/formats/gltf/extensions.h"
#include "engine/formats/gltf/materials.h"
#include "engine/formats/gltf/nodes.h"
#include "engine/formats/limits.h"

namespace gnomon {
namespace gltf {
namespace {

/// Bakes every mesh into one model, once for each time that it is shown.
class MeshPlacer {
public:
    /// Refuses a scene that is past the limits before any of it is read.
    MeshPlacer(Document& document, const std::vector<PlacedNode>& nodes)
        : document_(document), meshes_(document.root()["meshes"]), entries_(meshes_.size()) {
        size_t objects = 0;
        for (const PlacedNode& placed : nodes) {
            const Json node = document.root()["nodes"].at(placed.index);
            if (!node["mesh"]) continue;
            const size_t mesh = node["mesh"].index_into(meshes_);
            Entry& entry = entries_[mesh];
            if (entry.uses++ == 0) entry.size = size_of_mesh(document, meshes_.at(mesh));
            const size_t count = instance_count(document, node);
            objects += count;
            if (objects > limits::objects) fail("it has more than the limit of {} objects", limits::objects);
            total_.triangles += count * entry.size.triangles;
            total_.vertices += count * entry.size.vertices;
            require_within_limits(total_.triangles, total_.vertices);
        }
        if (document.root()["skins"]) worlds_ = world_transforms(document);
    }

    void place(const PlacedNode& placed, Model& model, const Progress& progress) {
        const Json node = document_.root()["nodes"].at(placed.index);
        if (!node["mesh"]) return;
        Model mesh = mesh_for(node);
        std::string& name = mesh.scene.objects[0].name;
        if (name.empty() || !name_of(node).empty()) name = placed.name;
        if (name.empty()) name = name_by_material(mesh, placed);
        // Only its joints place a skinned mesh.
        const bool skinned =
            node["skin"] && meshes_.at(node["mesh"].whole())["primitives"].at(0)["attributes"]["JOINTS_0"];
        const std::vector<dmat4> instances = instances_of(document_, node);
        const auto add = [&](Model copy, size_t instance) {
            progress.report(static_cast<double>(model.triangles.size()) / static_cast<double>(total_.triangles + 1),
                            "Reading glTF");
            if (instances.size() > 1) copy.scene.objects[0].name += fmt::format(" {}", instance + 1);
            transform(copy, skinned ? instances[instance] : placed.world * instances[instance]);
            append(model, std::move(copy));
        };
        for (size_t instance = 0; instance + 1 < instances.size(); ++instance) add(mesh, instance);
        if (!instances.empty()) add(std::move(mesh), instances.size() - 1);
    }

private:
    struct Entry {
        MeshSize size;
        /// By the nodes that are still to come.
        size_t uses = 0;
        std::unique_ptr<Model> read;
    };

    Model mesh_for(const Json& node) {
        const size_t mesh = node["mesh"].whole();
        Entry& entry = entries_[mesh];
        --entry.uses;
        const auto read = [&] { return read_mesh(document_, meshes_.at(mesh), pose_of(document_, node, worlds_)); };
        if (node["skin"] || node["weights"]) return read();
        if (!entry.read) entry.read = std::make_unique<Model>(read());
        if (entry.uses > 0) return *entry.read;
        return std::move(*std::exchange(entry.read, nullptr));
    }

    std::string name_by_material(const Model& mesh, const PlacedNode& placed) const {
        const Json materials = document_.root()["materials"];
        const std::string name = mesh.parts.size() == 1 ? name_of(materials.at(mesh.parts[0].material)) : "";
        if (!name.empty()) return name;
        return entries_.size() == 1 ? document_.file().stem().string() : fmt::format("Node {}", placed.index);
    }

    Document& document_;
    Json meshes_;
    std::vector<Entry> entries_;
    MeshSize total_;
    std::vector<dmat4> worlds_;
};

/// Nothing if the node's scale is 0.
std::optional<dvec3> axis_of(const PlacedNode& node, int axis) {
    const dvec3 unit = glm::normalize(dvec3(node.world[axis]));
    return std::abs(glm::length(unit) - 1) < 0.5 ? std::optional(unit) : std::nullopt;
}

std::optional<Camera> read_camera(const Json& source, const PlacedNode& node, const std::vector<dvec3>& positions) {
    const std::optional<dvec3> up = axis_of(node, 1);
    const std::optional<dvec3> back = axis_of(node, 2);
    if (!up || !back) return std::nullopt;
    const dvec3 eye(node.world[3]);
    // glTF gives no target. The mean depth of what lies ahead makes a good point to orbit.
    double depths = 0;
    double count = 0;
    for (const dvec3& position : positions) {
        const double depth = glm::dot(eye - position, *back);
        if (!(depth > 0 && depth < 1e38)) continue;
        depths += depth;
        ++count;
    }
    const double distance = count > 0 ? depths / count : 1;
    // An orthographic camera becomes the perspective one that shows as much at that depth.
    const double half_height = std::abs(source["orthographic"]["ymag"].number(0));
    const double fov = glm::degrees(source["perspective"]["yfov"].number(2 * std::atan(half_height / distance)));
    if (!(fov > 0 && fov < 180)) return std::nullopt;
    // A camera that is tilted but not rolled keeps the world's up, so that flying stays level.
    const bool level = std::abs(glm::cross(*up, *back).y) < 1e-5 && up->y > 1e-3;
    const double near_clip = source["perspective"]["znear"].number(source["orthographic"]["znear"].number(0));
    return Camera{.eye = eye,
                  .target = eye - distance * *back,
                  .up = level ? dvec3(0, 1, 0) : *up,
                  .fov = fov,
                  .near_clip = std::clamp(near_clip, 0.0, 1e30)};
}

Light read_light(const Json& source, const PlacedNode& node) {
    Light light{.name = name_of(source).empty() ? node.name : name_of(source)};
    const std::string_view type = source["type"].text();
    if (type != "directional") light.kind = type == "spot" ? LightKind::spot : LightKind::point;
    light.position = node.world[3];
    light.direction = axis_of(node, 2).value_or(dvec3(0, 0, 1)) * (light.kind == LightKind::sun ? 1.0 : -1.0);
    light.color = glm::clamp(source["color"].vector(dvec3(1)), 0.0, 1e30);
    light.intensity = std::max(source["intensity"].number(1), 0.0);
    if (light.kind == LightKind::spot) {
        const auto degrees = [&](std::string_view key, double fallback, double most) {
            return std::clamp(glm::degrees(source["spot"][key].number(glm::radians(fallback))), 0.0, most);
        };
        light.outer_angle = degrees("outerConeAngle", 45, 90);
        light.inner_angle = degrees("innerConeAngle", 0, light.outer_angle);
    }
    return light;
}

void read_view(Document& document, const std::vector<PlacedNode>& nodes, Model& model) {
    const Json sources = document.root().extension("KHR_lights_punctual")["lights"];
    std::vector<Light> lights;
    for (const PlacedNode& placed : nodes) {
        const Json node = document.root()["nodes"].at(placed.index);
        if (node["camera"] && !model.scene.camera) {
            model.scene.camera = read_camera(document.item("cameras", node["camera"]), placed, model.positions);
        }
        if (const Json index = node.extension("KHR_lights_punctual")["light"]) {
            lights.push_back(read_light(sources.at(index.index_into(sources)), placed));
        }
    }
    if (!lights.empty()) model.scene.lights = std::move(lights);
}

Model read_scene(const Input& input) {
    Document document(input);
    const std::vector<PlacedNode> nodes = nodes_in_scene(document);
    Model model;
    MeshPlacer placer(document, nodes);
    for (const PlacedNode& node : nodes) placer.place(node, model, input.progress);
    if (document.root()["nodes"].size() == 0) {
        for (const Json& mesh : document.root()["meshes"].items()) {
            size_of_mesh(document, mesh);  // for its check of the limits
            append(model, read_mesh(document, mesh, {}));
            if (model.scene.objects.back().name.empty()) model.scene.objects.back().name = mesh.place();
        }
    }
    // Only now, so that appending has left the parts with the file's own material numbers.
    read_materials(document, model);
    read_view(document, nodes, model);
    model.scene.sources.insert(model.scene.sources.begin(), document.sources.begin(), document.sources.end());
    warn_of_ignored(document);
    model.scene.warnings = std::move(document.warnings);
    return model;
}

}  // namespace
}  // namespace gltf

Model parse_gltf(const Input& input) try { return gltf::read_scene(input); } catch (const gltf::FirstVersion& refusal) {
    try {
        Model model = parse_with_assimp(input);
        if (!model.triangles.empty()) return model;
    } catch (const Error& error) {
        fail("{} ({})", refusal.what(), error.what());
    }
    throw;
}

}  // namespace gnomon
