#include "engine/formats/assimp/animations.h"
#include "engine/formats/colors.h"
#include "engine/formats/instancing/placements.h"

namespace gnomon::imported {
namespace {

struct Frame {
    animation::Attachment space;

    dvec3 point(const aiVector3D& local) const { return space.default_pose * glm::dvec4(vector_of(local), 1); }
    dvec3 direction(const aiVector3D& local) const {
        return glm::normalize(dmat3(space.default_pose) * vector_of(local));
    }
};

Frame frame_of(const Animations& animations, const aiString& name) {
    const std::optional<uint32_t> node = animations.node_called(name);
    return node ? Frame{animations.spaces[*node]} : Frame{};
}

// The comparisons here are written so that NaN fails them.
std::optional<Camera> read_camera(const aiCamera& source, const Frame& frame, const Bounds& bounds, const dvec3& up) {
    const dvec3 eye = frame.point(source.mPosition);
    const dvec3 forward = frame.direction(source.mLookAt);
    const double aspect = source.mAspect > 0 ? source.mAspect : 4.0 / 3;
    const double half_fov = std::atan(std::tan(source.mHorizontalFOV / 2.0) / aspect);
    const double distance = glm::distance(eye, bounds.center());
    const double depth = glm::dot(bounds.center() - eye, forward);
    const bool sees_middle = depth > distance * std::cos(half_fov);
    const bool fills_picture = bounds.diagonal() > 0.2 * depth * std::tan(half_fov);
    if (!(half_fov > 0.01 && sees_middle && fills_picture)) return std::nullopt;
    return Camera{eye, eye + depth * forward, up, glm::degrees(2 * half_fov)};
}

std::optional<Light> read_light(const aiLight& source, const Frame& frame, const Bounds& bounds) {
    Light light{.name = source.mName.C_Str()};
    const vec3 color = glm::max(vec3(source.mColorDiffuse.r, source.mColorDiffuse.g, source.mColorDiffuse.b), 0.0F);
    if (!std::isnormal(color.r + color.g + color.b)) return std::nullopt;
    light.color = color / largest_channel(color);
    light.intensity *= std::min(largest_channel(color), 1.0F);
    if (source.mType == aiLightSource_DIRECTIONAL) {
        light.direction = -frame.direction(source.mDirection);
        return glm::length(light.direction) > 0.5 ? std::optional(light) : std::nullopt;
    }
    if (source.mType != aiLightSource_POINT && source.mType != aiLightSource_SPOT) return std::nullopt;
    light.kind = source.mType == aiLightSource_SPOT ? LightKind::spot : LightKind::point;
    light.position = frame.point(source.mPosition);
    // These formats give lamps no unit, so a lamp at full strength is made as bright as a sun at the model's centre.
    const double distance = glm::distance(light.position, bounds.center());
    light.intensity *= std::pow(std::max(distance, bounds.diagonal() / 4), 2);
    if (!std::isfinite(light.intensity)) return std::nullopt;
    if (light.kind == LightKind::point) return light;
    light.direction = frame.direction(source.mDirection);
    light.outer_angle = std::min(glm::degrees(source.mAngleOuterCone / 2.0), 90.0);
    light.inner_angle = std::min(light.outer_angle, std::max(0.0, glm::degrees(source.mAngleInnerCone / 2.0)));
    return glm::length(light.direction) > 0.5 && light.outer_angle > 0 ? std::optional(light) : std::nullopt;
}

}  // namespace

void read_view(const aiScene& source, const Animations& animations, Model& model) {
    Bounds bounds;
    for_each_position(model, [&](const dvec3& position) { bounds.grow(position); });
    const dvec3 up = model.stated.zenith.value_or(dvec3(0, 1, 0));
    for (const aiCamera* camera : list(source.mCameras, source.mNumCameras)) {
        if (camera == nullptr || model.stated.camera) continue;
        const Frame frame = frame_of(animations, camera->mName);
        model.stated.camera = read_camera(*camera, frame, bounds, up);
        if (model.stated.camera) add_attached_node(model.scene, animations.hierarchy, frame.space, {});
    }
    std::vector<Light> lights;
    for (const aiLight* light : list(source.mLights, source.mNumLights)) {
        if (light == nullptr) continue;
        const Frame frame = frame_of(animations, light->mName);
        const std::optional<Light> read = read_light(*light, frame, bounds);
        if (!read) continue;
        add_attached_node(model.scene, animations.hierarchy, frame.space, static_cast<uint32_t>(lights.size()));
        lights.push_back(*read);
    }
    if (!lights.empty()) model.stated.lights = std::move(lights);
}

}  // namespace gnomon::imported
