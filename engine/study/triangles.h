#pragma once

#include <functional>

#include "engine/scene/pose.h"

namespace gnomon {

/// In the file's coordinates, and counter-clockwise from the front.
using Triangle = std::array<dvec3, 3>;

/// The triangle's normal, with a length equal to its area.
inline dvec3 area_vector(const Triangle& corners) {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0;
}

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
