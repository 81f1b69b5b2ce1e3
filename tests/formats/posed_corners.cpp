#include "tests/formats/posed_corners.h"

#include "engine/scene/pose.h"

namespace gnomon::test {

std::vector<dvec3> posed_corners(Scene scene, std::optional<double> seconds) {
    if (seconds) scene.playhead = Playhead{0, *seconds};
    const Geometry& geometry = *scene.geometry;
    const Pose pose(scene);
    std::vector<dvec3> corners;
    const auto add = [&](uint32_t first, size_t end, std::optional<uint32_t> instance) {
        for (uint32_t triangle = first; triangle < end; ++triangle) {
            for (const dvec3& corner : corners_of(scene, pose, triangle, instance)) corners.push_back(corner);
        }
    };
    add(first_baked_triangle(geometry), geometry.triangles.size(), {});
    for (uint32_t instance = 0; instance < geometry.instances.size(); ++instance) {
        const StoredMesh& mesh = geometry.meshes[geometry.instances[instance].mesh];
        add(mesh.first_triangle, mesh.first_triangle + mesh.triangle_count, instance);
    }
    return corners;
}

testing::Matcher<std::vector<dvec3>> are_points(const std::vector<dvec3>& points, double tolerance) {
    std::vector<testing::Matcher<dvec3>> matchers;
    for (const dvec3& point : points) matchers.push_back(near(point.x, point.y, point.z, tolerance));
    return testing::UnorderedElementsAreArray(matchers);
}

}  // namespace gnomon::test
