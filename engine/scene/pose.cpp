#include "engine/scene/pose.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <glm/matrix.hpp>

#include "engine/scene/file_settings.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

Camera moved_camera(Camera camera, const dmat4& move) {
    camera.eye = transformed(move, camera.eye);
    camera.target = transformed(move, camera.target);
    camera.up = dmat3(move) * camera.up;
    return camera;
}

Light moved_light(Light light, const dmat4& move) {
    light.position = transformed(move, light.position);
    light.direction = dmat3(move) * light.direction;
    return light;
}

}  // namespace

uint32_t first_baked_triangle(const Geometry& geometry) {
    return geometry.meshes.empty() ? 0 : geometry.meshes.back().first_triangle + geometry.meshes.back().triangle_count;
}

uint32_t first_baked_part(const Geometry& geometry) {
    return geometry.meshes.empty() ? 0 : geometry.meshes.back().first_part + geometry.meshes.back().part_count;
}

Part placed_part(Part part, const MeshInstance& instance) {
    if (part.backed_by) *part.backed_by += instance.object - part.object;
    part.object = instance.object;
    part.material += instance.material_shift;
    return part;
}

std::span<const MeshInstance> instances_of(const Geometry& geometry, uint32_t object) {
    const auto [first, end] =
        std::equal_range(geometry.instances.begin(), geometry.instances.end(), MeshInstance{.object = object},
                         [](const MeshInstance& a, const MeshInstance& b) { return a.object < b.object; });
    return {first, end};
}

bool is_animated(const Geometry& geometry, const MeshInstance& instance) {
    return instance.motion || geometry.meshes[instance.mesh].deformer;
}

uint32_t find_clip(const Geometry& geometry, std::string_view name) {
    const std::vector<AnimationClip>& clips = geometry.clips;
    if (clips.empty()) fail("the scene has no animation");
    const std::array<std::function<bool(uint32_t)>, 3> matches{
        [&](uint32_t clip) { return clips[clip].name == name; },
        [&](uint32_t clip) { return std::to_string(clip) == name; },
        [&](uint32_t clip) { return matches_glob(clips[clip].name, name); }};
    for (const auto& is_it : matches) {
        for (uint32_t clip = 0; clip < clips.size(); ++clip) {
            if (is_it(clip)) return clip;
        }
    }
    constexpr size_t max_listed = 12;
    std::vector<std::string> names;
    for (size_t clip = 0; clip < std::min(clips.size(), max_listed); ++clip)
        names.push_back(fmt::format("{} \"{}\"", clip, clips[clip].name));
    fail("there is no clip \"{}\"; the scene has {}{}", name, fmt::join(names, ", "),
         clips.size() > max_listed ? ", and more that `gnomon info` lists" : "");
}

std::string clip_text(const Geometry& geometry, uint32_t clip) {
    const std::string& name = geometry.clips.at(clip).name;
    return find_clip(geometry, name) == clip ? name : std::to_string(clip);
}

Pose::Pose(const Geometry& geometry, std::optional<Playhead> playhead) : geometry_(&geometry), playhead_(playhead) {
    if (playhead) {
        for (const auto& [hierarchy, clip] : geometry.clips.at(playhead->clip).tracks)
            tracks_[hierarchy.get()] = {clip, hierarchy->world_matrices_at(clip, playhead->seconds)};
    }
    for (uint32_t mesh = 0; mesh < geometry.meshes.size() && !geometry.clips.empty(); ++mesh) {
        if (geometry.meshes[mesh].deformer) deformed_[mesh] = deform(geometry.meshes[mesh]);
    }
}

dmat4 Pose::matrix_of(const animation::Hierarchy* hierarchy, const animation::Attachment& attachment) const {
    const auto track = tracks_.find(hierarchy);
    if (track == tracks_.end()) return attachment.default_pose;
    return attachment.node ? track->second.worlds[*attachment.node] * attachment.inner : attachment.inner;
}

Pose::Deformed Pose::deform(const StoredMesh& mesh) const {
    const animation::Deformer& deformer = *mesh.deformer;
    Deformed deformed{{.weights = deformer.weights}, mesh.origin};
    if (const auto track = tracks_.find(deformer.hierarchy.get()); track != tracks_.end() && playhead_) {
        deformer.hierarchy->update_weights(track->second.clip, playhead_->seconds, deformer.target,
                                           deformed.deformation.weights);
    }
    std::vector<dmat4>& joints = deformed.deformation.joints;
    for (const animation::Attachment& joint : deformer.joints)
        joints.push_back(matrix_of(deformer.hierarchy.get(), joint) * translation(mesh.origin));
    // The mesh's origin follows a joint, so that a figure that moves far away keeps its precision.
    if (!joints.empty()) deformed.origin = joints[deformer.influences.entries.front().joint][3];
    for (dmat4& joint : joints) joint[3] -= dvec4(deformed.origin, 0);
    return deformed;
}

dmat4 Pose::matrix_of(const MeshInstance& instance) const {
    const StoredMesh& mesh = geometry_->meshes[instance.mesh];
    dmat4 matrix(instance.transform);
    if (instance.motion) matrix *= matrix_of(instance.motion->hierarchy.get(), instance.motion->attachment);
    matrix[3] = dvec4(transformed(matrix, mesh.deformer ? deformed_.at(instance.mesh).origin : mesh.origin), 1);
    return matrix;
}

dmat4 Pose::transform_of(const AttachedNode& attached) const {
    const dmat4 outer(attached.transform);
    const animation::Motion& motion = *attached.motion;
    const dmat4 move = outer * matrix_of(motion.hierarchy.get(), motion.attachment) *
                       glm::inverse(outer * motion.attachment.default_pose);
    return is_default() || !std::isnormal(glm::determinant(move)) ? dmat4(1) : move;
}

dvec3 Pose::position(uint32_t mesh, uint32_t vertex) const {
    const dvec3 rest(geometry_->positions[vertex]);
    const animation::Deformer* deformer = geometry_->meshes[mesh].deformer.get();
    return deformer == nullptr ? rest : deformer->position(vertex - deformer->first_vertex, rest, deformation_of(mesh));
}

std::array<dvec3, 3> corners_of(const Scene& scene, const Pose& pose, uint32_t triangle,
                                std::optional<uint32_t> instance) {
    const Geometry& geometry = *scene.geometry;
    const MeshInstance* placed = instance ? &geometry.instances.at(*instance) : nullptr;
    const Object& object = scene.objects[part_of(scene, triangle, instance).object];
    dmat4 matrix = placed != nullptr ? pose.matrix_of(*placed) : translation(geometry.origin);
    if (!has_identity_edit(object)) matrix = edit_transform(object) * matrix;
    const auto corner = [&](int which) {
        const uint32_t vertex = geometry.triangles[triangle][which];
        return transformed(matrix,
                           placed != nullptr ? pose.position(placed->mesh, vertex) : dvec3(geometry.positions[vertex]));
    };
    const bool is_mirrored = glm::determinant(dmat3(matrix)) < 0;
    return {corner(0), corner(is_mirrored ? 2 : 1), corner(is_mirrored ? 1 : 2)};
}

dvec3 front_normal(const Scene& scene, const Pose& pose, uint32_t primitive, std::optional<uint32_t> instance,
                   const dvec3& point) {
    dvec3 normal(0);
    if (const size_t triangles = scene.geometry->triangles.size(); primitive < triangles) {
        const auto [a, b, c] = corners_of(scene, pose, primitive, instance);
        normal = glm::cross(b - a, c - a);
    } else {
        const Sphere& sphere = scene.spheres[primitive - triangles];
        normal = point - edited(sphere, scene.objects[sphere.object]).center;
    }
    return std::isnormal(glm::length(normal)) ? glm::normalize(normal) : dvec3(0);
}

void move_attached_nodes(const Scene& scene, std::optional<Playhead> from, std::optional<Playhead> to, Camera& camera,
                         std::vector<Light>& lights) {
    if (scene.attached_nodes.empty() || from == to) return;
    const Pose before(*scene.geometry, from);
    const Pose after(*scene.geometry, to);
    const auto follow = [&](const AttachedNode& attached, const auto& stored, auto& own, const auto& moved,
                            const auto& place_of) {
        if (place_of(own) == place_of(moved(stored, before.transform_of(attached))))
            place_of(own) = place_of(moved(stored, after.transform_of(attached)));
    };
    for (const AttachedNode& attached : scene.attached_nodes) {
        if (!attached.light && scene.stated->camera) {
            follow(attached, *scene.stated->camera, camera, moved_camera,
                   [](auto&& each) { return std::tie(each.eye, each.target, each.up); });
        } else if (attached.light && scene.stated->lights &&
                   *attached.light < std::min(lights.size(), scene.stated->lights->size())) {
            follow(attached, (*scene.stated->lights)[*attached.light], lights[*attached.light], moved_light,
                   [](auto&& each) { return std::tie(each.position, each.direction); });
        }
    }
}

}  // namespace gnomon
