// What files say of a surface's look, as it reaches the picture.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <numbers>

#include "engine/formats/load.h"
#include "tests/render/floor_view.h"
#include "tests/render/paths.h"
#include "tests/support/scratch.h"

namespace gnomon::test {
namespace {

class Looks : public testing::TestWithParam<Mode> {
protected:
    /// Of the middle of a wall that faces +Z, under a white sky or else a sun of irradiance 1.
    dvec3 radiance_of(const Material& material, const dvec3& eye, std::optional<dvec3> toward_sun = {}) {
        Scene scene = scene_of({quad({-9, -9, 0}, {18, 0, 0}, {0, 18, 0})});
        scene.materials[0] = material;
        rig.renderer.set_scene(scene);
        Settings settings = path_settings(toward_sun ? 0 : 1, 256, 0.01);
        settings.camera.eye = eye;
        settings.transport.mode = GetParam();
        if (toward_sun) settings.lighting.lights = {{.direction = *toward_sun, .intensity = 1}};
        const std::vector<float> values = rig.render(settings, {8, 8});
        dvec3 sum(0);
        for (size_t pixel = 0; pixel < 64; ++pixel) sum += vector_at(values, pixel) / 64.0;
        return sum;
    }

    Rig rig{scene_of({floor_mesh(1)})};
};

TEST_P(Looks, TheSpecularColourScalesTheReflectionHeadOn) {
    Material material{.color = vec3(0), .roughness = 0, .specular = 1, .ior = 1000, .specular_color = {0.5, 0.25, 0}};
    const dvec3 wanted = dvec3(material.specular_color) * std::pow(999.0 / 1001, 2);
    EXPECT_LT(glm::distance(radiance_of(material, {0, 0, 5}), wanted), 0.01);
    material.color = {0.8, 0.05, 0.05};
    material.specular_color = vec3(0);
    EXPECT_LT(glm::distance(radiance_of(material, {0, 0, 5}), dvec3(material.color)), 0.01);
}

TEST_P(Looks, SheenFollowsItsFormulaAndMakesNoLight) {
    Material velvet{.color = vec3(0), .sheen = {0, 0, 1}, .sheen_roughness = 0.5F};
    // The light and the eye are both 60 degrees from the normal, and so is the vector halfway.
    const dvec3 aslant(std::sqrt(3.0), 0, 1);
    const double fibres = (2 + 4) * std::pow(0.75, 2) / (2 * std::numbers::pi);
    EXPECT_LT(glm::distance(radiance_of(velvet, aslant, aslant), dvec3(0, 0, fibres / (4 * 0.75) * 0.5)), 1e-3);
    velvet.color = velvet.sheen = vec3(1);
    for (const double height : {0.3, 1.0, 9.0}) EXPECT_NEAR(radiance_of(velvet, {1, 0, height}).r, 1, 0.08) << height;
}

INSTANTIATE_TEST_SUITE_P(InEither, Looks, testing::Values(Mode::direct, Mode::path),
                         [](const auto& each) { return each.param == Mode::path ? "path" : "direct"; });

/// With the sun behind the eye.
Settings seen_from(const dvec3& eye, double fov) {
    return sunlit({eye, {0, 0, 0}, {0, 1, 0}, fov}, eye, View::shaded);
}

TEST(BackToBack, EachSideShowsItsOwnMaterialHoweverTheTwoAreCut) {
    const Scratch folder;
    folder.write("a.mtl", "newmtl front\nKd 1 0 0\nnewmtl back\nKd 0 0 1\n");
    Rig rig(scene_of({floor_mesh(1)}));
    for (const auto& [warp, back] :
         std::vector<std::pair<double, std::string>>{{0, "f 3 2 1\nf 4 3 1\n"},
                                                     {0, "f 4 2 1\nf 4 3 2\n"},
                                                     {0, "f 5 2 1\nf 5 3 2\nf 5 4 3\nf 5 1 4\n"},
                                                     {0.3, "f 4 3 2 1\n"}}) {
        std::string obj = "mtllib a.mtl\n";
        for (const dvec3& corner :
             std::vector<dvec3>{{-2, -2, 0}, {2, -2, 0}, {2, 2, warp}, {-2, 2, 0}, {0.1, 0.2, 0}}) {
            const dvec3 point = turned(corner, 0.4);
            obj += fmt::format("v {:.6f} {:.6f} {:.6f}\n", point.x, point.y, point.z);
        }
        rig.renderer.set_scene(
            load_scene(folder.write("a.obj", fmt::format("{}usemtl front\nf 1 2 3 4\nusemtl back\n{}", obj, back))));
        for (const double side : {1, -1}) {
            const dvec3 eye = turned({0.5, 0.3, 5 * side}, 0.4);
            const std::vector<float> picture = rig.render(seen_from(eye, 20), {48, 48});
            for (size_t pixel = 0; pixel < picture.size() / 3; ++pixel)
                ASSERT_EQ(glm::sign(vector_at(picture, pixel)), side > 0 ? dvec3(1, 0, 0) : dvec3(0, 0, 1))
                    << back << pixel;
        }
    }
}

TEST(NearestFiltering, KeepsEnlargedTexelsSquare) {
    Scene scene =
        scene_of({quad({-1, -1, 0}, {2, 0, 0}, {0, 2, 0})}, {{"", {2, 1}, {0, 0, 0, 255, 255, 255, 255, 255}}});
    for (const bool nearest : {true, false}) {
        scene.materials[0].color_map = {.texture = 0, .nearest = nearest};
        const std::vector<float> picture = Rig(scene).render(seen_from({0, 0, 5}, 20), {16, 16});
        const float white = *std::max_element(picture.begin(), picture.end());
        EXPECT_EQ(count_of(picture, 0) == picture.size() / 2 && count_of(picture, white) == picture.size() / 2,
                  nearest);
    }
}

TEST(NearPlane, HidesWhatIsLessFarAhead) {
    Scene scene = scene_of({quad({-9, -9, 0}, {18, 0, 0}, {0, 18, 0}), quad({-9, -9, 4}, {18, 0, 0}, {0, 18, 0})});
    scene.materials[0] = {.color = vec3(0), .emission = vec3(1)};
    scene.materials[1].color = vec3(0);
    Rig rig(scene);
    Settings settings = seen_from({0, 0, 5}, 90);
    for (const Mode mode : {Mode::direct, Mode::path}) {
        settings.transport.mode = mode;
        for (const double near_clip : {0.99, 1.01}) {
            settings.camera.near_clip = near_clip;
            EXPECT_EQ(mean_of(rig.render(settings, {16, 16})), near_clip > 1 ? 1 : 0);
        }
    }
}

TEST(Scale, ThePictureIsTheSameFromTheSmallestSceneToTheLargest) {
    const auto picture = [](double scale) {
        const Scene scene =
            scene_of({floor_mesh(0.3).placed(scale), ball(12).placed(0.1 * scale, 0, {0, 0.1 * scale, 0})});
        return Rig(scene).render(
            sunlit({scale * dvec3(0.2, 0.5, 0.7), {0, 0, 0}, {0, 1, 0}, 40}, {1, 2, 0}, View::shaded), {48, 48});
    };
    for (const double scale : {0x1p-36, 0x1p40}) EXPECT_LT(rmse(picture(scale), picture(1)), 1e-4) << scale;
}

}  // namespace
}  // namespace gnomon::test
