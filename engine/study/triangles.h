#pragma once

#include <functional>

#include "engine/scene/pose.h"
#include "engine/study/sensors.h"

namespace gnomon {

/// In the file's coordinates, and counter-clockwise from the front.
using Triangle = std::array<dvec3, 3>;

/// The triangle's normal, with a length equal to its area.
inline dvec3 area_vector(const Triangle& corners) {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0;
}

double longest_edge(const Triangle& corners);

/// A tight box around the triangles, which has a side in the plane of the largest and along one of its edges.
ObjectShape object_shape(uint32_t object, std::span<const Triangle> triangles);

/// The triangles of a scene's objects, with the pose and the edits applied.
class ObjectTriangles {
public:
    /// The scene must outlive this object.
    explicit ObjectTriangles(const Scene& scene);

    uint64_t count(uint32_t object) const;
    void for_each(uint32_t object, const std::function<void(const Triangle&)>& visit) const;

private:
    const Scene& scene_;
    Pose pose_;
    std::multimap<uint32_t, const Part*> baked_;  ///< by object
};

}  // namespace gnomon
