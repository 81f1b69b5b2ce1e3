// No acne, no leak and no detached shadow, at any scale and far from the origin.
#include <gtest/gtest.h>

#include "engine/formats/load.h"
#include "tests/render/floor_view.h"
#include "tests/support/scratch.h"

namespace gnomon::test {
namespace {

constexpr double tilt = 0.7;
constexpr Size bias_size{64, 64};

struct Placement {
    std::string_view name;
    double scale;
    double distance;
    bool by_gltf_node = false;

    friend std::ostream& operator<<(std::ostream& text, const Placement& placement) { return text << placement.name; }
};

/// Each test describes its scene at a size of about 1. It is tilted, scaled and moved into a file, and loaded.
class NoBias : public testing::TestWithParam<Placement> {
protected:
    static dvec3 move() { return GetParam().distance * dvec3(1, 0.9, -1.1); }
    static dvec3 placed(const dvec3& point) { return turned(GetParam().scale * point, tilt) + move(); }

    Scene open(std::vector<Mesh> meshes) const {
        const Placement& placement = GetParam();
        for (Mesh& mesh : meshes) mesh = mesh.placed(placement.scale, tilt, placement.by_gltf_node ? dvec3(0) : move());
        return load_scene(placement.by_gltf_node ? write_gltf(meshes) : folder.write("scene.obj", obj_text(meshes)));
    }

    Scene open_sphere(const dvec3& center, double radius) const {
        const dvec3 at = placed(center);
        return load_scene(folder.write("scene.toml", fmt::format("[[sphere]]\ncenter = [{}, {}, {}]\nradius = {}", at.x,
                                                                 at.y, at.z, radius * GetParam().scale)));
    }

    static Settings looking(const dvec3& eye, const dvec3& target, double fov, const dvec3& toward_sun) {
        return sunlit({placed(eye), placed(target), turned({0, 1, 0}, tilt), fov}, turned(toward_sun, tilt));
    }

    /// Every pixel shows a surface, which gets this fraction of the sun, and of a lamp in the same direction.
    static void expect_everywhere(float fraction, Rig& rig, Settings settings) {
        EXPECT_EQ(count_of(rig.render(settings, bias_size), fraction), bias_size.area()) << "under the sun";
        Light& light = settings.lighting.lights[0];
        light = {.kind = LightKind::point, .position = move() + 8 * GetParam().scale * glm::normalize(light.direction)};
        EXPECT_EQ(count_of(rig.render(settings, bias_size), fraction), bias_size.area()) << "under a lamp";
        settings.view = View::depth;
        EXPECT_EQ(count_of(rig.render(settings, bias_size), HUGE_VALF), 0);
    }

private:
    std::filesystem::path write_gltf(const std::vector<Mesh>& meshes) const {
        std::vector<vec3> corners;
        for (const Mesh& mesh : meshes) {
            for (size_t i = 0; i < 3 * mesh.triangles.size(); ++i) {
                corners.emplace_back(mesh.positions[mesh.triangles[i / 3][static_cast<int>(i % 3)]]);
            }
        }
        const size_t bytes = corners.size() * sizeof(vec3);
        folder.write("scene.bin", {reinterpret_cast<const char*>(corners.data()), bytes});
        return folder.write("scene.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}},
            "nodes": [{{"mesh": 0, "translation": [{}, {}, {}]}}],
            "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
            "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {}}}],
            "bufferViews": [{{"buffer": 0, "byteLength": {}}}], "buffers": [{{"uri": "scene.bin", "byteLength": {}}}]}})",
                                                      move().x, move().y, move().z, corners.size(), bytes, bytes));
    }

    Scratch folder;
};

TEST_P(NoBias, ATiltedLitPlaneHasNoShadowedPixel) {
    Rig rig(open({floor_mesh(1, 13)}));
    for (const dvec3& toward_sun : {dvec3(0, 1, 0), dvec3(1, 0.6, 0.3), dvec3(-1, 0.02, 0.4), dvec3(0.2, 0.002, 1)}) {
        expect_everywhere(1, rig, looking({0.3, 2, 0.5}, {0, 0, 0}, 28, toward_sun));
        expect_everywhere(1, rig, looking({300, 2000, 500}, {0, 0, 0}, 0.028, toward_sun));
    }
}

TEST_P(NoBias, AClosedBoxHasNoLitPixelInside) {
    Rig rig(open({box(dvec3(-1), dvec3(1))}));
    Dice dice(1);
    for (int corner = 0; corner < 8; ++corner) {
        const dvec3 target = 2.0 * dvec3(corner & 1, corner >> 1 & 1, corner >> 2) - 1.0;
        // The narrow view puts every pixel within a hair of the three edges.
        for (const double fov : {120.0, 0.001}) {
            expect_everywhere(0, rig, looking({0.1, 0.2, -0.1}, target, fov, dice.direction()));
        }
    }
}

TEST_P(NoBias, ABoxOnThePlaneHasNoGapAtItsFootAndAShadowOfTheRightLength) {
    Rig rig(open({floor_mesh(1, 3), box({-0.2, 0, -0.2}, {0, 0.2, 0.2})}));
    const dvec3 toward_sun(-2, 1, 0);
    for (const double fov : {5.0, 0.05, 0.001})
        expect_everywhere(0, rig, looking({1, 1, 0}, {0, 0, 0}, fov, toward_sun));
    // The picture is 0.002 across, and the shadow must end in its middle.
    EXPECT_NEAR(mean_of(rig.render(looking({0.5, 1, 0}, {0.4, 0, 0}, 0.115, toward_sun), bias_size)), 0.5, 0.02);
}

TEST_P(NoBias, ASphereIsLitOutsideAndDarkInside) {
    Rig rig(open_sphere({0, -1, 0}, 1));
    expect_everywhere(1, rig, looking({0.1, 2, 0}, {0, 0, 0}, 20, {0.3, 1, 0.2}));
    expect_everywhere(1, rig, looking({100, 2000, 0}, {0, 0, 0}, 0.02, {0.3, 1, 0.2}));
    expect_everywhere(1, rig, looking({0.001, 0.01, 0}, {0, 0, 0}, 40, {1, 0.02, 0}));
    expect_everywhere(0, rig, looking({0.1, -0.5, 0}, {0, -2, 0}, 150, {0.3, 1, 0.2}));
}

INSTANTIATE_TEST_SUITE_P(, NoBias,
                         testing::Values(Placement{"Millimetre", 1e-3, 0}, Placement{"Metre", 1, 0},
                                         Placement{"HundredKilometres", 1e5, 0}, Placement{"FarObj", 1, 5e6},
                                         Placement{"FarGltfNode", 1, 5e6, true}),
                         testing::PrintToStringParamName());

TEST(NoBiasAtOnce, AMillimetreBoxAtTheOriginOfAHundredKilometrePlaneCastsItsShadow) {
    const Scratch folder;
    const Mesh plane = quad({-3e4, 0, 6e4}, {1e5, 0, 0}, {0, 0, -1e5});
    Rig rig(load_scene(folder.write("scene.obj", obj_text({plane, box({-1e-3, 0, -5e-4}, {0, 1e-3, 5e-4})}))));
    Camera camera = over_floor;
    camera.eye = {1e-3, 4e-3, 0};
    camera.target = {1e-3, 0, 0};
    const std::vector<float> shadow = rig.render(sunlit(camera, {-1.5, 1, 0}), bias_size);
    for (size_t i = 0; i < shadow.size(); ++i) {
        const dvec3 point = floor_point(i, bias_size.width);
        ASSERT_EQ(shadow[i], point.x < 0.5 && std::abs(point.z) < 0.5 ? 0 : 1) << point.x << "," << point.z;
    }
}

TEST(FixedBias, ShowsAcneIfTooSmallAndAShortenedShadowIfTooLarge) {
    Settings settings = sunlit(over_floor, {-1, 1, 0});
    settings.fixed_bias = 0;
    EXPECT_LT(mean_of(Rig(scene_of({floor_mesh(9).placed(1, 0.3)})).render(settings, bias_size)), 0.95);
    Rig rig(scene_of({floor_mesh(9), box({-2, 0, -9}, {-1, 1, 9})}));
    settings.fixed_bias = 0.5;
    EXPECT_EQ(mean_of(rig.render(settings, bias_size)), 0.75);
    settings.fixed_bias.reset();
    EXPECT_EQ(mean_of(rig.render(settings, bias_size)), 0.5);
}

}  // namespace
}  // namespace gnomon::test
