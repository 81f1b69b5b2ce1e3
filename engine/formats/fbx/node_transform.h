#pragma once

#include "engine/formats/fbx/document.h"
#include "engine/scene/transforms.h"

namespace gnomon::fbx {

/// The properties of a node that a clip can animate.
inline constexpr std::array<std::string_view, 9> transform_properties{
    "Lcl Translation", "RotationOffset", "RotationPivot", "PreRotation", "Lcl Rotation",
    "PostRotation",    "ScalingOffset",  "ScalingPivot",  "Lcl Scaling"};

/// A node's transform to model space. Its scale is kept apart, because its children inherit that in different ways.
struct WorldTransform {
    dmat4 unscaled{1};
    dvec3 inherited_scale{1};  ///< the ancestors' scale that is applied along this node's own axes
    dvec3 scale{1};            ///< that, times the node's own scale

    dmat4 matrix() const;
};

/// A node's transform relative to its parent.
struct NodeTransform {
    /// The values of InheritType. R and S are the parent's rotation and scale, and r and s are the child's.
    enum class Inherit : uint8_t {
        RrSs,  ///< the parent's scale applies along the child's axes, so it shears nothing
        RSrs,  ///< the product of the matrices, as in other formats
        Rrs,   ///< the parent's own scale only moves the child: Maya's segment scale compensation
    };

    /// In the order of `transform_properties`.
    std::array<dvec3, transform_properties.size()> values;
    std::string_view rotation_order;  ///< such as "XYZ", which rotates about X first
    bool has_rotation_space;          ///< whether the pre-rotation and the post-rotation apply
    Inherit inherit;

    explicit NodeTransform(const Object& node);

    WorldTransform under(const WorldTransform& parent) const;
};

/// The transform of a node's mesh, camera or light within the node. The node's children do not inherit it.
dmat4 geometric_transform(const Object& node);

}  // namespace gnomon::fbx
