// The engine as other programs see it.
#include "engine/render/ray_tracer.h"

#include <gmock/gmock.h>

#include "tests/support/shapes.h"

namespace gnomon::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The triangle lies at z = 0, and the sphere's top at z = 3.
Scene triangle_and_sphere() {
    Scene scene = scene_of({{{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}, {{0, 1, 2}}}});
    add_sphere(scene, {-3, 0, 2}, 1);
    return scene;
}

const std::vector<Ray> rays_from_above{{{1, 2, 5}, {0, 0, -2}}, {{-3, 0, 5}}, {{9, 9, 5}}};

TEST(Library, HitsAreInLengthsOfTheDirectionAndFollowEdits) {
    Scene scene = triangle_and_sphere();
    RayTracer tracer(scene);
    const auto hits = tracer.nearest_hits(rays_from_above);
    EXPECT_NEAR(hits.at(0).value().t, 2.5, 1e-6);
    EXPECT_LT(glm::distance(hits.at(0).value().weights, vec2(0.25, 0.5)), 1e-6);
    EXPECT_NEAR(hits.at(1).value().t, 2, 1e-6);
    EXPECT_EQ(part_of(scene, hits.at(1).value().primitive).object, 1U);
    EXPECT_FALSE(hits.at(2));
    EXPECT_THAT(tracer.blocked(rays_from_above), ElementsAre(true, true, false));
    EXPECT_TRUE(tracer.nearest_hits({}).empty());

    scene.objects[0].offset = {0, 0, 1};
    scene.objects[1].casts_shadow = false;
    tracer.set_scene(scene);
    EXPECT_NEAR(tracer.nearest_hits(rays_from_above).at(0).value().t, 2, 1e-6);
    EXPECT_THAT(tracer.blocked(rays_from_above), ElementsAre(true, false, false));
}

TEST(Library, APictureHoldsTheViewsOwnValues) {
    const Settings settings{.camera = {{1, 1, 7}, {1, 1, 0}}, .view = View::depth};
    EXPECT_THAT(RayTracer(triangle_and_sphere()).render(settings, {1, 1}), ElementsAre(testing::FloatNear(7, 1e-5F)));
}

TEST(Library, AnUnsoundSceneIsRefusedAndTheLastOneStays) {
    using Damage = void (*)(Scene&, Geometry&);
    RayTracer tracer(triangle_and_sphere());
    for (const auto& [cause, damage] : std::vector<std::pair<std::string, Damage>>{
             {"triangle 0 names position 3", [](Scene&, Geometry&geometry) { geometry.triangles[0].y = 3; }},
             {"position 1 is not finite", [](Scene&, Geometry&geometry) { geometry.positions[1].z = NAN; }},
             {"normal 2 has length 2", [](Scene&, Geometry&geometry) { geometry.normals[2].x = 2; }},
             {"2 UVs for 3 positions", [](Scene&, Geometry&geometry) { geometry.uvs[0].pop_back(); }},
             {"parts hold 0 triangles", [](Scene&, Geometry&geometry) { geometry.parts.clear(); }},
             {"starts at triangle 1", [](Scene&, Geometry&geometry) { geometry.parts[0].first_triangle = 1; }},
             {"0 bytes for 2x2",
              [](Scene&, Geometry&geometry) {
                  geometry.textures.push_back({"", {2, 2}});
              }},
             {"part 0 names object 0", [](Scene&scene, Geometry&) { scene.objects.clear(); }},
             {"sphere 0 names material 1", [](Scene&scene, Geometry&) { scene.materials.pop_back(); }},
             {"radius above 0", [](Scene&scene, Geometry&) { scene.spheres[0].radius = -1; }},
             {"offset of", [](Scene&scene, Geometry&) { scene.objects[0].offset.x = HUGE_VAL; }},
             {"names texture 0", [](Scene&scene, Geometry&) { scene.materials[0].normal_map.texture = 0; }},
             {"null", [](Scene&scene, Geometry&) { scene.geometry.reset(); }},
         }) {
        Scene scene = triangle_and_sphere();
        const auto geometry = std::make_shared<Geometry>(*scene.geometry);
        scene.geometry = geometry;
        damage(scene, *geometry);
        EXPECT_THAT([&] { tracer.set_scene(scene); }, testing::ThrowsMessage<Error>(HasSubstr(cause)));
    }
    EXPECT_THAT(tracer.blocked(rays_from_above), ElementsAre(true, true, false));
}

}  // namespace
}  // namespace gnomon::test
