#include "engine/study/upright.h"

#include <algorithm>
#include <numeric>

#include "engine/scene/file_settings.h"
#include "engine/scene/measures.h"
#include "engine/study/triangles.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

bool says_nothing_of_up(const ModelSource& model) {
    const std::string extension = lower_extension(model.file);
    return extension == ".obj" || extension == ".ply" || extension == ".stl" || extension == ".off";
}

/// Whether nearly all objects rest on the scene's minimum Z and at most half on its minimum Y, and at least one object
/// is not flat.
bool all_stand_on_z(const Scene& scene, const Bounds& bounds) {
    const std::vector<uint32_t> shown = shown_objects(scene);
    dvec3 standing(0);
    bool has_solid = false;
    for (const uint32_t object : shown) {
        const Bounds own = bounds_of(scene.objects[object]);
        const dvec3 size = own.max - own.min;
        standing += dvec3(glm::lessThanEqual(own.min - bounds.min, 0.02 * (bounds.max - bounds.min)));
        has_solid = has_solid || std::min({size.x, size.y, size.z}) > 0.05 * own.diagonal();
    }
    const auto count = static_cast<double>(shown.size());
    return has_solid && standing.z >= 0.8 * count && standing.y <= 0.5 * count;
}

}  // namespace

bool leaves_up_open(const Scene& scene) {
    // A scene that a program has assembled has no model files.
    const bool is_silent = scene.models.empty()
                               ? scene.file.empty()
                               : std::any_of(scene.models.begin(), scene.models.end(), says_nothing_of_up);
    return is_silent && !scene.stated->zenith;
}

bool lies_on_its_side(const Scene& scene) {
    constexpr uint64_t max_triangles = 100'000'000;
    if (!leaves_up_open(scene) || placed_triangles(*scene.geometry) > max_triangles) return false;
    const Bounds bounds = bounds_in(scene, Pose(scene));
    const dvec3 size = bounds.max - bounds.min;
    if (!(size.y > 0 && size.z > 0)) return false;
    if (all_stand_on_z(scene, bounds)) return true;

    // For Y and for Z: the area of the triangles that face along that axis, in each slice of the scene along it.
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
    const double floor = *std::max_element(along_y.begin(), along_y.end());
    const bool has_floor = floor > std::max(size.x * size.z, ground) / 2;
    return ground > size.x * size.y / 2 && !has_floor && roofs > 0 && ground > 2 * along_z.back();
}

}  // namespace gnomon
