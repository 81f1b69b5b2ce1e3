#include <algorithm>

#include "engine/formats/gltf/extensions.h"
#include "engine/formats/gltf/materials.h"
#include "engine/formats/gltf/placer.h"
#include "engine/formats/instancing/placements.h"

namespace gnomon {
namespace gltf {
namespace {

/// One of the node's axes in world space, normalised. Empty if the node's scale along it is 0.
std::optional<dvec3> axis_of(const PlacedNode& node, int axis) {
    const dvec3 unit = glm::normalize(dvec3(node.world[axis]));
    return std::abs(glm::length(unit) - 1) < 0.5 ? std::optional(unit) : std::nullopt;
}

std::optional<Camera> read_camera(const Json& source, const PlacedNode& node, const Model& model) {
    const std::optional<dvec3> up = axis_of(node, 1);
    const std::optional<dvec3> back = axis_of(node, 2);
    if (!up || !back) return std::nullopt;
    const dvec3 eye(node.world[3]);
    // glTF gives a camera no target. The mean depth of the vertices in front of it makes a good pivot for orbiting.
    double depths = 0;
    double count = 0;
    for_each_position(model, [&](const dvec3& position) {
        const double depth = glm::dot(eye - position, *back);
        if (!(depth > 0 && depth < 1e38)) return;
        depths += depth;
        ++count;
    });
    const double distance = count > 0 ? depths / count : 1;
    const double height = source["perspective"] ? 0 : 2 * std::abs(source["orthographic"]["ymag"].number(0));
    const double fov = height > 0 ? Camera().fov : glm::degrees(source["perspective"]["yfov"].number(0));
    if (!(fov > 0 && fov < 180 && height < 1e30)) return std::nullopt;
    // A camera that is tilted but not rolled keeps the world's up, so that flying stays level.
    const bool level = std::abs(glm::cross(*up, *back).y) < 1e-5 && up->y > 1e-3;
    const double near_clip = source["perspective"]["znear"].number(source["orthographic"]["znear"].number(0));
    return Camera{.eye = eye,
                  .target = eye - distance * *back,
                  .up = level ? dvec3(0, 1, 0) : *up,
                  .fov = fov,
                  .near_clip = std::clamp(near_clip, 0.0, 1e30),
                  .orthographic = height};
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
        const auto degrees = [&](std::string_view key, double fallback, double max_degrees) {
            return std::clamp(glm::degrees(source["spot"][key].number(glm::radians(fallback))), 0.0, max_degrees);
        };
        light.outer_angle = degrees("outerConeAngle", 45, 90);
        light.inner_angle = degrees("innerConeAngle", 0, light.outer_angle);
    }
    return light;
}

void read_view(Document& document, const std::vector<PlacedNode>& nodes, const Animations& animations, Model& model) {
    const Json sources = document.root().extension("KHR_lights_punctual")["lights"];
    std::vector<Light> lights;
    for (size_t at = 0; at < nodes.size(); ++at) {
        const PlacedNode& placed = nodes[at];
        const Json node = document.root()["nodes"].at(placed.index);
        // The number of cameras is limited because finding each one's target visits every vertex.
        constexpr size_t max_cameras = 32;
        if (node["camera"] && model.stated.cameras.size() < max_cameras) {
            const std::optional<Camera> camera = read_camera(document.item("cameras", node["camera"]), placed, model);
            if (camera) model.stated.cameras.push_back({placed.name, *camera});
            if (camera && !model.stated.camera) {
                model.stated.camera = camera;
                add_attached_node(model.scene, animations.hierarchy(), animations.space_of(at), {});
            }
        }
        if (const Json index = node.extension("KHR_lights_punctual")["light"]) {
            add_attached_node(model.scene, animations.hierarchy(), animations.space_of(at),
                              static_cast<uint32_t>(lights.size()));
            lights.push_back(read_light(sources.at(index.index_into(sources)), placed));
        }
    }
    if (!lights.empty()) model.stated.lights = std::move(lights);
}

Model read_scene(const Input& input) {
    Document document(input);
    const std::vector<PlacedNode> nodes = nodes_in_scene(document);
    Animations animations(document, nodes, input.animates);
    Model model = place_meshes(document, nodes, animations, input.progress);
    if (document.root()["nodes"].size() == 0) {
        for (const Json& mesh : document.root()["meshes"].items()) {
            size_of_mesh(document, mesh);  // called only to check the limits
            append(model, read_mesh(document, mesh));
            if (model.scene.objects.back().name.empty()) model.scene.objects.back().name = mesh.place();
        }
    }
    // Materials are read last, so that `append` has not shifted the parts' material indices away from the file's own.
    read_materials(document, model);
    read_view(document, nodes, animations, model);
    model.scene.sources.insert(model.scene.sources.begin(), document.sources.begin(), document.sources.end());
    model.scene.unit = Unit::metre;
    warn_of_ignored(document);
    model.scene.warnings = std::move(document.warnings);
    return model;
}

}  // namespace
}  // namespace gltf

Model parse_gltf(const Input& input) try { return gltf::read_scene(input); } catch (const gltf::FirstVersion& refusal) {
    try {
        Model model = parse_with_assimp(input);
        if (placed_triangles(model) > 0) return model;
    } catch (const Error& error) {
        fail("{} ({})", refusal.what(), error.what());
    }
    throw;
}

}  // namespace gnomon
