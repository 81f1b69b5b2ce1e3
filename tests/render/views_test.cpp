#include <gmock/gmock.h>

#include "engine/render/film/legend.h"
#include "engine/render/inspect/probe.h"
#include "tests/render/floor_view.h"

namespace gnomon::test {
namespace {

using testing::Each;
using testing::HasSubstr;

constexpr uint32_t side = 16;
constexpr Size view_size{side, side};

/// A floor under a roof at a height of 5 + z / 2 that covers all negative x, with a sun straight above.
class Views : public testing::Test {
protected:
    static Scene roofed() {
        Scene scene = scene_of({quad({-2, 0, 2}, {4, 0, 0}, {0, 0, -4}), quad({-2, 4, -2}, {2, 0, 0}, {0, 2, 4})});
        scene.objects[0].name = "floor";
        scene.objects[1].name = "roof";
        return scene;
    }

    std::vector<float> render(View view) {
        settings.view = view;
        return rig.render(settings, view_size);
    }

    void expect(View view, const std::function<dvec3(const dvec3&)>& formula) {
        const std::vector<float> values = render(view);
        const size_t channels = info_of(view).channels;
        ASSERT_EQ(values.size(), channels * view_size.area());
        for (size_t i = 0; i < values.size(); ++i) {
            const double truth = formula(floor_point(i / channels, side))[static_cast<int>(i % channels)];
            ASSERT_TRUE(values[i] == truth || std::abs(values[i] - truth) < 1e-4)
                << info_of(view).name << " has " << values[i] << " for " << truth << " at " << i;
        }
    }

    Rig rig{roofed()};
    Settings settings = sunlit(over_floor, {0, 1, 0});
};

TEST_F(Views, OfTheSurfaceMatchTheirFormulas) {
    expect(View::depth, [](const dvec3& p) { return dvec3(glm::distance(p, over_floor.eye)); });
    expect(View::position, [](const dvec3& p) { return p; });
    expect(View::normal, [](const dvec3&) { return dvec3(0, 1, 0); });
    expect(View::geometric_normal, [](const dvec3&) { return dvec3(0, 1, 0); });
    expect(View::uv, [](const dvec3& p) { return dvec3(p.x + 2, 2 - p.z, 0) / 4.0; });
    expect(View::object, [](const dvec3&) { return dvec3(0); });
    expect(View::back_faces, [](const dvec3&) { return dvec3(0); });
    settings.camera.eye.y = -4;
    expect(View::back_faces, [](const dvec3&) { return dvec3(1); });
    expect(View::geometric_normal, [](const dvec3&) { return dvec3(0, -1, 0); });
    expect(View::reason, [](const dvec3&) { return dvec3(VERDICT_FACES_AWAY); });
}

TEST_F(Views, OfTheShadowMatchTheirFormulas) {
    expect(View::shadow, [](const dvec3& p) { return dvec3(p.x > 0); });
    expect(View::reason, [](const dvec3& p) { return dvec3(p.x > 0 ? VERDICT_LIT : VERDICT_BLOCKED); });
    expect(View::blocker, [](const dvec3& p) { return dvec3(p.x > 0 ? -1 : 1); });
    expect(View::blocker_distance, [](const dvec3& p) { return dvec3(p.x > 0 ? HUGE_VAL : 5 + p.z / 2); });
    expect(View::self_shadow, [](const dvec3&) { return dvec3(0); });
    expect(View::disagree, [](const dvec3&) { return dvec3(0); });
}

TEST_F(Views, FollowTheChosenLight) {
    settings.lighting.lights.push_back(
        {.kind = LightKind::spot, .position = {0, 1, 0}, .direction = {0, -1, 0}, .outer_angle = 45});
    settings.light = 1;
    expect(View::shadow, [](const dvec3& p) { return dvec3(glm::length(p) < 1); });
    expect(View::reason, [](const dvec3& p) { return dvec3(glm::length(p) < 1 ? VERDICT_LIT : VERDICT_OUTSIDE_CONE); });
}

TEST_F(Views, TheBlockerIsTheNearestOfSeveral) {
    Scene scene = roofed();
    add_sphere(scene, {0, 200, 0}, 100);
    rig.renderer.set_scene(scene);
    expect(View::blocker, [](const dvec3& p) { return dvec3(p.x > 0 ? 2 : 1); });
}

TEST_F(Views, SelfShadowMarksADoubledFace) {
    rig.renderer.set_scene(scene_of({floor_mesh(2), quad({-2, -1e-4, -2}, {2, 0, 0}, {0, 0, 4})}));
    expect(View::self_shadow, [](const dvec3&) { return dvec3(0); });
    // A tile whose shadow falls far beyond it, as the sun is as good as level.
    rig.renderer.set_scene(scene_of({floor_mesh(2), quad({-2, 1e-3, -2}, {1, 0, 0}, {0, 0, 4})}));
    settings.lighting.lights[0].direction = {-1, 1e-3, 0};
    expect(View::self_shadow, [](const dvec3& p) { return dvec3(p.x < 0); });
}

TEST_F(Views, DisagreeShowsAFaultPlantedInTheTreesKernel) {
    KernelSources sources;
    std::string primary = sources.expand("trace_primary.cl");
    primary.replace(primary.rfind("PART_STOPS_VIEW"), 0, "OWN_PIXEL(0).x < 8 ? 0 : ");
    sources.set("trace_primary.cl", primary);
    Scene scene = roofed();
    scene.objects[1].hidden = true;  // so that the kernel looks at what each part stops
    rig.renderer.set_scene(scene);
    rig.renderer.device().reload_kernels(sources);
    expect(View::disagree, [](const dvec3& p) { return dvec3(p.x < 0); });
}

TEST_F(Views, CostsAreTheVisitsThatTheProbeListsAndImbalanceFollowsFromThem) {
    rig.renderer.set_scene(scene_of({floor_mesh(2), soup(200, 0.1, 1).placed(0.5, 0, {0, 1, 0})}));
    settings.launch.every_kernel.group = Size{side, 2};
    const std::vector<float> steps = render(View::steps);
    const std::vector<float> cost = render(View::shadow_cost);
    const std::vector<float> reason = render(View::reason);
    const std::vector<float> imbalance = render(View::imbalance);
    EXPECT_GT(mean_of(imbalance), 0.1);
    for (uint32_t y = 0; y < side; ++y) {
        const auto first = steps.begin() + std::ptrdiff_t{2} * side * (y / 2);
        const std::vector<float> group(first, first + std::ptrdiff_t{2} * side);
        const size_t i = y * side + y;
        EXPECT_NEAR(imbalance[i], 1 - mean_of(group) / *std::max_element(group.begin(), group.end()), 1e-5);
        const Probe probe = probe_pixel(rig.renderer, settings, view_size, {y, y});
        EXPECT_EQ(steps[i], probe.ray.visits.size());
        EXPECT_TRUE(reason[i] != VERDICT_LIT || cost[i] == static_cast<float>(probe.lights[0].ray.visits.size())) << y;
    }
}

TEST_F(Views, ALightSeesNoShadowOfItsOwn) {
    EXPECT_EQ(count_of(render(View::shaded), 0), 3 * view_size.area() / 2);
    settings.camera.fov = 10;
    EXPECT_THAT(render(View::light), Each(testing::Gt(0.5)));
}

TEST_F(Views, TheSplitAndTheInsetShowEachViewAsItIsAlone) {
    const std::vector<float> depth = render(View::depth);
    const std::vector<float> shadow = render(View::shadow);
    settings.compare = View::depth;
    settings.split = 0.75;
    const std::vector<float> both = render(View::shadow);
    for (size_t i = 0; i < both.size(); ++i) ASSERT_EQ(both[i], i % side < 12 ? shadow[i] : depth[i]);

    settings = sunlit(over_floor, {0, 1, 0}, View::light);
    const Tile inset = inset_in({96, 64});
    const std::vector<float> alone = rig.render(settings, inset.size);
    settings.view = View::shaded;
    settings.light_inset = true;
    const std::vector<float> whole = rig.render(settings, {96, 64});
    for (size_t i = 0; i < inset.size.area(); ++i) {
        ASSERT_EQ(vector_at(whole, (inset.y + i / inset.size.width) * 96 + inset.x + i % inset.size.width),
                  vector_at(alone, i));
    }
}

TEST_F(Views, EachLegendHasTheColoursOfItsPicture) {
    const Scene scene = roofed();
    for (const ViewInfo& view : all_views()) {
        if (is_users(view.view)) continue;
        const Legend legend = legend_for(view.view, settings, scene, bounds_of(scene));
        EXPECT_EQ(legend.ramp.empty() && legend.swatches.empty(), view.varies == Varies::everything) << view.name;
    }
    for (const auto& [view, label] : {std::pair(View::reason, "blocked"), std::pair(View::blocker, "roof")}) {
        settings.view = view;
        const Still still = render_still(rig.renderer, settings, view_size, StillForm::for_eye);
        const uint8_t* pixel = &still.rgba[size_t{4} * (8 * side + 7)];
        for (const Legend::Swatch& swatch :
             legend_for(view, settings, scene, bounds_of(scene), still.blockers).swatches) {
            EXPECT_EQ(glm::distance(vec3(pixel[0], pixel[1], pixel[2]), 255.0F * swatch.color) < 3,
                      swatch.label == label)
                << swatch.label;
        }
    }
}

TEST_F(Views, TheProbeNamesTheSurfaceAndTheBlocker) {
    const Probe probe = probe_pixel(rig.renderer, settings, view_size, {2, 12});
    const dvec3 point = floor_point(12 * side + 2, side);
    const SurfaceHit hit = probe.hit.value_or(SurfaceHit{});
    EXPECT_EQ(hit.name, "floor");
    EXPECT_LT(glm::distance(hit.position, point), 1e-5);
    EXPECT_EQ(probe.geometric_normal, dvec3(0, 1, 0));
    const ProbedLight& light = probe.lights.at(0);
    const SurfaceHit blocker = light.blocker.value_or(SurfaceHit{});
    EXPECT_EQ(blocker.name, "roof");
    EXPECT_EQ(blocker.triangle, rig.trace({ray(point + dvec3(0, 1, 0), {0, 1, 0})}).at(0).primitive);
    EXPECT_NEAR(blocker.distance, 5 + point.z / 2, 1e-4);
    EXPECT_LT(light.offset, 1e-4);
    EXPECT_THAT(light.explanation, HasSubstr("\"roof\""));
}

TEST_F(Views, TheProbeMeasuresAPenumbra) {
    settings.lighting.lights[0].angle = 20;
    EXPECT_NEAR(probe_pixel(rig.renderer, settings, {1, 1}, {0, 0}).lights.at(0).visible_fraction, 0.5, 0.02);
}

TEST(Probe, AgreesWithTheViewsAndTheExhaustiveTracerOnEveryPixel) {
    Rig rig(mixed_scene());
    Settings settings = mixed_settings();
    settings.samples = 1;
    settings.camera.fov = 35;
    settings.lighting.ground = Ground{-0.1};
    settings.lighting.lights[0].angle = 0;
    settings.lighting.lights.push_back({.kind = LightKind::spot, .position = {0, 2, -3}, .direction = {0, -2, 3}});
    const Size picture{19, 13};
    std::vector<std::vector<float>> shadows;
    std::vector<std::vector<float>> reasons;
    for (settings.light = 0; settings.light < 3; ++settings.light) {
        settings.view = View::shadow;
        shadows.push_back(rig.render(settings, picture));
        settings.view = View::reason;
        reasons.push_back(rig.render(settings, picture));
    }
    std::set<Verdict> seen;
    for (uint32_t i = 0; i < picture.area(); ++i) {
        const Probe probe = probe_pixel(rig.renderer, settings, picture, {i % picture.width, i / picture.width});
        ASSERT_TRUE(probe.exhaustive_agrees) << i;
        for (size_t index = 0; index < 3; ++index) {
            const ProbedLight& light = probe.lights.at(index);
            ASSERT_EQ(light.verdict == Verdict::lit ? 1 : 0, shadows[index][i]) << i;
            ASSERT_EQ(static_cast<int>(light.verdict), reasons[index][i]) << i;
            ASSERT_EQ(light.exhaustive_verdict, light.verdict) << i;
            ASSERT_EQ(light.blocker.has_value(), light.verdict == Verdict::blocked) << i;
            seen.insert(light.verdict);
        }
    }
    EXPECT_EQ(seen.size(), 4);
}

}  // namespace
}  // namespace gnomon::test
