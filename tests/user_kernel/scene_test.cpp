// gnomon.h, against formulas and against the built-in views.
#include <gmock/gmock.h>

#include <set>

#include "engine/support/files.h"
#include "engine/user_kernel/program_text.h"
#include "tests/support/instances.h"
#include "tests/user_kernel/drawing.h"

namespace gnomon::test {
namespace {

std::string with_scene(std::string_view arguments, std::string_view body) {
    return "#include \"gnomon.h\"\n" +
           pixel_kernel(fmt::format("SCENE{}", arguments),
                        fmt::format("const Hit hit = closest_hit(scene, camera_ray(scene, pixel)); "
                                    "const Surface surface = surface_at(scene, hit); {}",
                                    body));
}

const std::string direct_light = with_scene(", uint sample", R"(
    float3 sum = 0;
    for (uint i = 0; i < light_count(scene); ++i) {
        const Light light = sample_light(scene, i, surface);
        sum += light.irradiance * dot(surface.normal, light.direction) * transmittance(scene, light.ray);
    }
    *out = (float4)(sum, 1);)");

/// Sees only the floor at the origin, from under anything that lies higher than 1.
const Camera down_at_origin{{0, 0.5, 0.5}, {0, 0, 0}, {0, 1, 0}, 0.01};

TEST(SceneHeader, FindsWhatTheViewsShowAmongInstancesSpheresCutOutsAndTheGround) {
    Dice dice(3);
    const Texture holes{"holes", {2, 2}, {255, 0, 0, 255, 0, 255, 0, 0, 0, 0, 255, 0, 255, 255, 255, 255}};
    Scene scene = Twins({ball(5)}, {{0, any_matrix(dice, 0.7, {-1, 1, 0})}, {0, any_matrix(dice, 0.7, {1, 1, -1})}},
                        {quad({0, 1.5, 0}, {2, 0, 0}, {0, 0, 2})}, {holes})
                      .instanced;
    scene.materials[2].alpha_mode = AlphaMode::mask;
    scene.materials[2].color_map.texture = 0;
    add_sphere(scene, {-1, 0.5, 2}, 0.5);
    Settings settings = sunlit(mixed_settings().camera, {1, 3, 1});
    settings.lighting.ground = Ground{.height = -0.5};
    Settings own = drawn_by(with_scene(", int part /* 0, from 0 to 3 */", R"(
        const Light sun = sample_light(scene, 0, surface);
        const bool is_lit = !hit.found || (sun.irradiance.x > 0 && !is_occluded(scene, sun.ray));
        *out = (float4)(part == 0 ? (float3)(hit.distance, is_lit, surface.object) : part == 1 ? surface.position
                        : part == 2 ? surface.geometric_normal : (float3)(surface.uv, 0), 1);)"),
                            settings);
    constexpr Size size{48, 32};
    Rig rig(scene);
    const auto expect_like = [&](int part, int channel, View view) {
        own.kernel.values["part"] = part;
        settings.view = view;
        const std::vector<float> found = rig.render(own, size);
        const std::vector<float> expected = rig.render(settings, size);
        const size_t channels = expected.size() / size.area();
        size_t wrong = 0;
        for (size_t i = 0; i < expected.size(); ++i) {
            const float value = found[3 * (i / channels) + channel + i % channels];
            wrong += value == expected[i] || std::abs(value - expected[i]) < 1e-5 * (1 + std::abs(value)) ? 0 : 1;
        }
        EXPECT_EQ(wrong, 0) << info_of(view).name;
    };
    settings.camera.target = own.camera.target = {0, -1, 0};  // so that every pixel sees something
    settings.camera.eye = own.camera.eye = {1, 6, 4};
    expect_like(0, 0, View::depth);
    expect_like(0, 1, View::shadow);
    expect_like(0, 2, View::object);
    expect_like(1, 0, View::position);
    expect_like(2, 0, View::geometric_normal);
    expect_like(3, 0, View::uv);
}

TEST(SceneHeader, TheLightsAddUpToTheFormulaHoweverManyThereAre) {
    Rig rig(scene_of({floor_mesh(50)}));
    for (const int lamps : {3, 200}) {
        Dice dice(5);
        Settings settings = drawn_by(direct_light, sunlit(down_at_origin, {0, 3, 4}));
        double expected = 0.6 * settings.lighting.lights[0].intensity;
        for (int i = 0; i < lamps; ++i) {
            const dvec3 position = dice.in_cube(3) + dvec3(0, 4, 0);
            settings.lighting.lights.push_back({.kind = LightKind::point, .position = position, .intensity = 2});
            expected += 2 * position.y / std::pow(glm::length(position), 3);
        }
        settings.samples = 64;
        EXPECT_NEAR(mean_of(rig.render(settings, {8, 8})), expected, 0.01 * expected) << lamps;
    }
}

TEST(SceneHeader, GlassTintsALightByFresnelsLaw) {
    Scene scene = scene_of({floor_mesh(50), floor_mesh(50).placed(1, 0, {0.1, 2, 0.3})});
    scene.materials[1] = {.color = {1, 0.5F, 0}, .roughness = 0, .specular = 1, .transmission = 1, .thin = true};
    const Settings settings = drawn_by(direct_light, sunlit(down_at_origin, {0, 1, 0}));
    const vec3 light = pixel_at(Rig(scene).render(settings, {1, 1}), {1, 1}, 0, 0);
    EXPECT_LT(
        glm::distance(light / static_cast<float>(settings.lighting.lights[0].intensity), 0.96F * vec3(1, 0.5F, 0)),
        1e-4);
}

// Under a ceiling at height h, a cosine-weighted ray of length r is free with the probability (h / r)².
TEST(SceneHeader, TheOcclusionExampleIsShortAndMatchesTheFormulaWithoutAcne) {
    const std::string example = read_file(GNOMON_EXAMPLES "/occlusion.cl");
    EXPECT_LE(std::count(example.begin(), example.end(), '\n'), 15);
    // The slant makes every coordinate round.
    const dvec3 far(300, -200, 100);
    Rig rig(scene_of({floor_mesh(50).placed(1, 1, far), floor_mesh(50).placed(1, 1, far + turned({0, 2, 0}, 1))}));
    Settings settings =
        drawn_by(example, {.camera = {far + turned({0, 1, 1}, 1), far, turned({0, 1, 0}, 1)}, .samples = 64});
    settings.kernel.values["radius"] = 4;
    EXPECT_NEAR(mean_of(rig.render(settings, {16, 16})), 0.25, 0.005);
    settings.kernel.values["radius"] = 1.9;
    EXPECT_EQ(mean_of(rig.render(settings, {16, 16})), 1);
}

TEST(SceneHeader, TakesNoNameFromTheUserButThoseThatItDocuments) {
    const KernelSources sources;
    const std::string documented = sources.expand("gnomon.h");
    const std::string internal = sources.expand("world.h");
    const Tokens tokens(internal);
    std::set<std::string> names{"PI", "Frame", "Material", "INLINE"};
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].is("INLINE") && !tokens[i].is_in_directive && tokens[i + 3].is("("))
            names.emplace(tokens[i + 2].text);
    }
    ASSERT_TRUE(names.contains("hash") && names.contains("saturate") && names.size() > 100);
    std::string source = "#include \"gnomon.h\"\n";
    for (const std::string& name : names) {
        if (!mentions(documented, name)) source += fmt::format("constant int {} = 1;\n", name);
    }
    source += "#define color 7\n#define t 8\n" +
              pixel_kernel("SCENE, float frame /* 2 */, int nodes /* 3 */",
                           "const float counts = 1, tree = 1, lights = 1, launch = 1, world = 1, stack = 1, map = 1; "
                           "*out = frame * nodes * hash * PI * counts * tree * lights * launch * world * stack * map;");
    EXPECT_EQ(Rig(mixed_scene()).render(drawn_by(source), {1, 1}).front(), 6);
}

TEST(SceneHeader, EveryExampleCompilesWithoutAWarningAndDrawsASoundPicture) {
    Rig rig(mixed_scene());
    size_t examples = 0;
    for (const auto& entry : std::filesystem::directory_iterator(GNOMON_EXAMPLES)) {
        if (entry.path().extension() != ".cl") continue;
        const Settings settings = drawn_by(read_file(entry.path()));
        const Still still = render_still(rig.renderer, settings, {37, 21}, StillForm::linear);
        EXPECT_THAT(still.summary.sentences(), testing::IsEmpty()) << entry.path();
        EXPECT_THAT(rig.renderer.passes(settings, still.size).front().warnings, testing::IsEmpty()) << entry.path();
        EXPECT_GT(std::set(still.values.begin(), still.values.end()).size(), 2) << entry.path();
        ++examples;
    }
    EXPECT_GE(examples, 5);
}

}  // namespace
}  // namespace gnomon::test
