#include "engine/study/upright.h"

#include <algorithm>
#include <numeric>

#include "engine/scene/measures.h"
#include "engine/study/triangles.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

bool says_nothing_of_up(const ModelSource& model) {
    const std::string extension = lower_extension(model.file);
    return extension == ".obj" || extension == ".ply" || extension == ".stl" || extension == ".off";
}

}  // namespace

bool lies_on_its_side(const Scene& scene) {
    constexpr uint64_t most_triangles = 100'000'000;
    if (scene.zenith || std::none_of(scene.models.begin(), scene.models.end(), says_nothing_of_up) ||
        placed_triangles(*scene.geometry) > most_triangles)
        return false;
    const Bounds bounds = bounds_in(scene, Pose(scene));
    const dvec3 size = bounds.max - bounds.min;
    if (!(size.y > 0 && size.z > 0)) return false;

    // For Y and for Z, the area that lies across that axis in each slice along it.
    constexpr int slices = 12;
    std::array<std::array<double, slices>, 2> areas{};
    const ObjectTriangles triangles(scene);
    for (const uint32_t object : shown_objects(scene)) {
        triangles.for_each(object, [&](const Triangle& corners) {
            const dvec3 across = glm::abs(area_vector(corners));
            const dvec3 middle = (corners[0] + corners[1] + corners[2]) / 3.0 - bounds.min;
            for (const int axis : {1, 2}) {
                const double slice = std::clamp(slices * middle[axis] / size[axis], 0.0, slices - 1.0);
                if (across[axis] > 0.6 * glm::length(across))
                    areas.at(axis - 1).at(static_cast<size_t>(slice)) += across[axis];
            }
        });
    }
    const auto& [along_y, along_z] = areas;
    const double ground = *std::max_element(along_z.begin(), along_z.begin() + slices / 3);
    const double roofs = std::accumulate(along_z.begin() + slices / 3, along_z.end(), 0.0);
    return ground > size.x * size.y / 2 && ground > 2 * *std::max_element(along_y.begin(), along_y.end()) &&
           roofs > 0 && ground > 2 * along_z.back();
}

}  // namespace gnomon
