// Self-intersection: the offset of a ray's origin, on triangles that are hard for floats. GNOMON_FACES and GNOMON_SEED
// make a longer run.
#include <gmock/gmock.h>

#include <glm/gtc/quaternion.hpp>

#include "engine/render/inspect/probe.h"
#include "tests/render/floor_view.h"

namespace gnomon::test {
namespace {

/// Each item has one triangle, a ray at it and a light. It writes the shadow ray, whose t_max says what the kernels
/// make of that ray and the same triangle: 0 if it is not cast, 1 if it gets away, and 2 if it is stopped.
constexpr const char* leave_source = R"(
#include "kernels/common/launch.h"
#include "kernels/lights/shadow_ray.h"
kernel void leave(LAUNCH_PARAMETERS, SCENE_PARAMETERS, global const RayRecord* sights, global RayRecord* rays) {
    if (HAS_WORK) {
        OPEN_SCENE;
        const uint4 corners = primitives[ITEM.x / 2];
        const float3 a = vertices[corners.x].xyz, b = vertices[corners.y].xyz, c = vertices[corners.z].xyz;
        const Ray sight = ray_of(sights[ITEM.x]);
        const Hit hit = intersect_triangle(sight, a, b, c, ITEM.x / 2);
        const Surface surface = surface_at(&scene, sight, hit);
        const LightSample light = {rays[ITEM.x].direction.xyz, INFINITY, (float3)(1), true};
        Ray ray = shadow_ray(&surface, light);
        const bool is_cast = hit.t > 0 && passes_through(sight, shear_of(sight.direction), a, b, c) &&
                             verdict_without_ray(&surface, light) == VERDICT_LIT;
        const bool is_stopped = passes_through(ray, shear_of(ray.direction), a, b, c) && intersect_triangle(ray, a, b, c, 0).t > 0;
        ray.t_max = !is_cast ? 0 : is_stopped ? 2 : 1;
        rays[ITEM.x] = record_of(ray);
    }
    COUNT_COMPLETION;
})";

using Corners = std::array<vec3, 3>;
using Wide = glm::vec<3, long double>;

uint32_t number_from(const char* variable, uint32_t usual) {
    const char* text = std::getenv(variable);
    return text != nullptr ? static_cast<uint32_t>(std::stoul(text)) : usual;
}

class AwkwardFaces {
public:
    explicit AwkwardFaces(uint32_t seed) : dice_(seed) {}

    Corners triangle() {
        const double size = power(-3, 4);
        std::array<dvec3, 3> flat{};
        for (dvec3& corner : flat) corner = size * dvec3(dice_.between(-1, 1), dice_.between(-1, 1), 0);
        if (one_in(3)) flat[2] = glm::mix(glm::mix(flat[0], flat[1], dice_.unit()), flat[2], power(-4, 0));  // a sliver
        if (one_in(4)) flat[1] = glm::mix(flat[0], flat[1], power(-4, 0));                                   // a needle
        const dvec3 slide =
            one_in(2) ? dvec3(0) : size * power(-1, 2) * dvec3(dice_.between(-1, 1), dice_.between(-1, 1), 0);
        const dvec3 move = one_in(3) ? size * power(-9, 2) * dice_.direction() : dvec3(0);
        const glm::dmat3 turn = rotation();
        const dvec3 corner = one_in(4) ? flat[0] : dvec3(0);
        return {turn * (flat[0] - corner + slide) + move, turn * (flat[1] - corner + slide) + move,
                turn * (flat[2] - corner + slide) + move};
    }

    /// A ray from near or far at any point of the triangle, and often at an edge or a corner.
    shared::RayRecord sight(const Corners& corners, const dvec3& side) {
        dvec3 weights(dice_.unit(), dice_.unit(), dice_.unit());
        for (int i = 0; i < 2; ++i) weights[static_cast<int>(dice_.between(0, 3))] *= one_in(3) ? power(-6, 0) : 1;
        const dvec3 point =
            glm::dmat3(corners[0], corners[1], corners[2]) * weights / (weights.x + weights.y + weights.z);
        const double size = std::max(glm::distance(corners[0], corners[1]), glm::distance(corners[0], corners[2]));
        const dvec3 away = direction(side);
        return ray(point + size * power(-2, 3) * away, -away);
    }

    /// A direction on that side of the triangle: random, along the normal, or grazing.
    dvec3 direction(const dvec3& side) {
        if (one_in(6)) return glm::normalize(side + power(-9, -1) * dice_.direction());
        const dvec3 level = glm::normalize(glm::cross(side, dice_.direction()));
        const double height = one_in(3) ? power(-3, 0) : dice_.between(0.001, 1);
        return std::sqrt(1 - height * height) * level + height * side;
    }

private:
    bool one_in(int count) { return dice_.unit() * count < 1; }
    double power(double low, double high) { return std::pow(10, dice_.between(low, high)); }

    /// Mostly quarter turns, as exporters write them: with too few digits, and applied in single precision or double.
    glm::dmat3 rotation() {
        if (one_in(4)) return glm::mat3_cast(glm::angleAxis(dice_.between(0, 7), dice_.direction()));
        constexpr std::array<std::array<double, 2>, 5> halves{{{0.7071067690849304, 0.7071067690849304},
                                                               {0.7071068, 0.7071067},
                                                               {0.70710683, 0.70710671},
                                                               {0.707107, -0.707107},
                                                               {-4.371139e-8, 1}}};
        glm::dmat3 turn(1);
        do {
            const auto& [cosine, sine] = halves.at(static_cast<size_t>(dice_.between(0, halves.size())));
            dvec3 axis(0);
            axis[static_cast<int>(dice_.between(0, 3))] = sine;
            const glm::dquat quaternion(cosine, axis);
            turn = (one_in(2) ? glm::mat3_cast(quaternion) : glm::dmat3(glm::mat3_cast(glm::quat(quaternion)))) * turn;
        } while (one_in(2));
        return one_in(5) ? glm::mat3_cast(glm::angleAxis(power(-12, -3), dice_.direction())) * turn : turn;
    }

    Dice dice_;
};

/// With 64 bits, a product of two floats' differences is practically exact.
Wide normal_of(const Corners& corners) {
    return glm::cross(Wide(corners[1]) - Wide(corners[0]), Wide(corners[2]) - Wide(corners[0]));
}

/// Whether the triangle's normal is stable against the rounding of its vertices.
bool has_a_plane(const Corners& corners) {
    const Wide ab = Wide(corners[1]) - Wide(corners[0]);
    const Wide ac = Wide(corners[2]) - Wide(corners[0]);
    return glm::length(normal_of(corners)) > 1e-4L * glm::length(ab) * glm::length(ac);
}

TEST(Acne, NoAwkwardFaceShadowsItselfFromEitherSide) {
    const uint32_t count = number_from("GNOMON_FACES", 20'000);
    AwkwardFaces faces(number_from("GNOMON_SEED", 1));
    std::vector<Corners> triangles;
    Mesh mesh;
    Rays sights;
    Rays lights;
    while (triangles.size() < count) {
        const Corners corners = faces.triangle();
        if (normal_of(corners) == Wide(0)) continue;
        mesh.triangles.push_back(uvec3(0, 1, 2) + static_cast<uint32_t>(mesh.positions.size()));
        mesh.positions.insert(mesh.positions.end(), corners.begin(), corners.end());
        triangles.push_back(corners);
        for (const double sign : {1, -1}) {
            const dvec3 side = sign * dvec3(glm::normalize(normal_of(corners)));
            sights.push_back(faces.sight(corners, side));
            lights.push_back(ray({}, faces.direction(side)));
        }
    }
    KernelSources sources;
    sources.set("leave.cl", leave_source);
    Rig rig(scene_of({}), sources);
    Compute& compute = rig.renderer.device().compute();
    const DeviceScene scene(compute, scene_of({mesh}));
    const Buffer<shared::RayRecord> sight_buffer(rig.context, sights, "a test");
    Buffer<shared::RayRecord> buffer(rig.context, lights, "a test");
    compute.launcher.run([&] {
        compute.launcher.launch(compute.kernels.get({"leave.cl", "leave"}, scene.defines()), {{2 * count, 1}, {64, 1}},
                                scene.arguments(), sight_buffer, buffer);
    });

    size_t cast = 0;
    size_t stopped = 0;
    size_t under = 0;
    const Rays rays = buffer.read(lights.size());
    for (size_t i = 0; i < rays.size(); ++i) {
        if (rays[i].direction.w == 0) continue;
        const Corners& corners = triangles[i / 2];
        const long double height = glm::dot(Wide(rays[i].origin) - Wide(corners[0]), normal_of(corners));
        ++cast;
        stopped += rays[i].direction.w == 2 ? 1 : 0;
        under += has_a_plane(corners) && !(height * glm::dot(Wide(rays[i].direction), normal_of(corners)) > 0) ? 1 : 0;
    }
    fmt::print("{} faces cast {} rays\n", count, cast);
    EXPECT_GT(cast, count);
    EXPECT_EQ(stopped, 0U) << "rays are stopped by the triangle that they leave";
    EXPECT_EQ(under, 0U) << "rays start on or under its exact plane";
}

TEST(Acne, AWallThatAQuarterTurnLeftSlopedIsLitThroughout) {
    Rig rig(scene_of({quad({-1, 0, 0}, {2, 0, 0}, {0, 2, 8.7e-8})}));
    for (const double side : {1, -1}) {
        const Settings settings = sunlit({{1.3, 2.1, 3.2 * side}, {0, 1, 0}}, {-0.45, 1, 0.55 * side});
        EXPECT_EQ(count_of(rig.render(settings, {96, 96}), 1), 96U * 96);
    }
}

}  // namespace
}  // namespace gnomon::test
