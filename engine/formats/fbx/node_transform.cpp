#include "engine/formats/fbx/node_transform.h"

namespace gnomon::fbx {
namespace {

/// In the order of RotationOrder's values.
constexpr std::array<std::string_view, 6> rotation_orders{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};

dmat4 euler_rotation(const dvec3& degrees, std::string_view order = "XYZ") {
    dmat4 matrix(1);
    for (const char letter : order) {
        const int axis = letter - 'X';
        if (degrees[axis] != 0) matrix = rotation(axis, degrees[axis]) * matrix;
    }
    return matrix;
}

}  // namespace

dmat4 WorldTransform::matrix() const {
    return {unscaled[0] * scale.x, unscaled[1] * scale.y, unscaled[2] * scale.z, unscaled[3]};
}

NodeTransform::NodeTransform(const Object& node) {
    for (size_t index = 0; index < values.size(); ++index)
        values[index] = node.vector(transform_properties[index], dvec3(transform_properties[index] == "Lcl Scaling"));
    has_rotation_space = node.number("RotationActive", 1) != 0 && node.number("RotationSpaceForLimitOnly") == 0;
    const double order = has_rotation_space ? node.number("RotationOrder") : 0;
    rotation_order = rotation_orders[order > 0 && order < 6 ? static_cast<size_t>(order) : 0];
    const double type = node.number("InheritType", 1);
    inherit = type == 0 ? Inherit::RrSs : type == 2 ? Inherit::Rrs : Inherit::RSrs;
}

WorldTransform NodeTransform::under(const WorldTransform& parent) const {
    // The local transform is T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹.
    const auto& [shift, rotation_offset, rotation_pivot, pre, angles, post, scaling_offset, scaling_pivot, scaling] =
        values;
    dmat4 local = euler_rotation(angles, rotation_order);
    if (has_rotation_space) local = euler_rotation(pre) * local * glm::transpose(euler_rotation(post));
    const dvec3 origin = shift + rotation_offset + rotation_pivot +
                         dmat3(local) * (scaling_offset + scaling_pivot - scaling * scaling_pivot - rotation_pivot);
    if (inherit == Inherit::RSrs) {
        local[3] = dvec4(origin, 1);
        return {parent.matrix() * local, dvec3(1), scaling};
    }
    local[3] = dvec4(parent.scale * origin, 1);
    const dvec3 inherited = inherit == Inherit::RrSs ? parent.scale : parent.inherited_scale;
    return {parent.unscaled * local, inherited, inherited * scaling};
}

dmat4 geometric_transform(const Object& node) {
    return matrix_of({.translate = node.vector("GeometricTranslation", dvec3(0)),
                      .rotate = node.vector("GeometricRotation", dvec3(0)),
                      .scale = node.vector("GeometricScaling", dvec3(1))});
}

}  // namespace gnomon::fbx
