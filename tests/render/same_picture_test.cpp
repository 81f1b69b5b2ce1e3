// No way of launching the kernels changes the picture.
#include <gmock/gmock.h>

#include <regex>

#include "tests/layer/control.h"
#include "tests/render/rig.h"

namespace gnomon::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

struct Outcomes {
    int drawn = 0;
    int refused = 0;
};

/// Either the settings draw `expected`, or the refusal names a limit and a shape, which then does.
void expect_same_or_refused(Rig& rig, Settings settings, Size size, const std::vector<float>& expected,
                            Outcomes& outcomes) {
    try {
        ASSERT_EQ(differences(rig.render(settings, size), expected), 0);
        ++outcomes.drawn;
    } catch (const RefusedLaunch& refusal) {
        ASSERT_THAT(refusal.what(), testing::Truly([](const char* text) {
                        return std::regex_search(text,
                                                 std::regex("(limit.* is|device has) [0-9]+.* [0-9]+x[0-9]+ fits"));
                    }));
        ++outcomes.refused;
        for (const PassReport& pass : rig.renderer.passes(settings, size)) {
            if (pass.plan.refusal) settings.launch.kernels[pass.name].group = pass.plan.refusal->nearest;
        }
        ASSERT_EQ(differences(rig.render(settings, size), expected), 0);
    }
}

Outcomes try_random_launches(Rig& rig, const std::vector<Size>& sizes, double longest_side, Settings settings) {
    Dice dice(7);
    const auto side = [&] { return static_cast<uint32_t>(std::pow(longest_side, dice.unit())); };
    Outcomes outcomes;
    for (const Size& size : sizes) {
        settings.launch.every_kernel = {};
        const std::vector<float> expected = rig.render(settings, size);
        EXPECT_GT(mean_of(expected), 0.01);
        for (int round = 0; round < (size.area() > 100'000 ? 2 : 16); ++round) {
            const Size group{side(), side()};
            SCOPED_TRACE(fmt::format("{}x{} in groups of {}x{}", size.width, size.height, group.width, group.height));
            settings.launch.every_kernel = {group, round % 2 == 0 ? Stack::local_memory : Stack::private_memory,
                                            round % 3 == 0 ? TraversalMethod::culling : TraversalMethod::plain};
            rig.renderer.poison_buffers();
            expect_same_or_refused(rig, settings, size, expected, outcomes);
        }
    }
    return outcomes;
}

TEST(SamePicture, AGroupThatIsTooLargeForBeamsGetsSingleRays) {
    Rig rig(mixed_scene());
    Settings settings = mixed_settings();
    const std::vector<float> expected = rig.render(settings, {40, 30});
    const PassReport usual = rig.renderer.passes(settings, {40, 30}).front();
    ASSERT_EQ(usual.method, TraversalMethod::beam);
    settings.launch.every_kernel.group = Size{static_cast<uint32_t>(usual.max_items) + 1, 1};
    EXPECT_EQ(differences(rig.render(settings, {40, 30}), expected), 0);
}

TEST(SamePicture, AtAnySizeGroupAndStackOrElseTheRefusalNamesTheLimit) {
    Rig rig(mixed_scene());
    const Outcomes outcomes =
        try_random_launches(rig, {{1, 1}, {2, 3}, {97, 1}, {1, 89}, {61, 47}, {1023, 769}}, 160, mixed_settings());
    EXPECT_GT(outcomes.drawn, 40);
    EXPECT_GT(outcomes.refused, 3);
}

TEST(SamePicture, OnASmallDeviceWhichIsNeverAskedForTooMuch) {
    const Layer layer({{"SMALL", "1"}});
    Rig rig(mixed_scene());
    ASSERT_EQ(rig.context.device().local_memory, 16 * 1024);
    Settings settings = mixed_settings();
    for (const Traversal traversal : {Traversal::bvh, Traversal::exhaustive}) {
        settings.launch.traversal = traversal;
        const Outcomes outcomes = try_random_launches(rig, {{1, 1}, {31, 23}}, 64, settings);
        EXPECT_GT(outcomes.drawn, 8);
        EXPECT_GT(outcomes.refused, 3);
    }
    EXPECT_THAT(layer.log("refuse"), IsEmpty());
}

TEST(SamePicture, ALocalStackTooBigForASmallDeviceIsRefusedInBytes) {
    const Layer layer({{"SMALL", "1"}});
    Rig rig(scene_of({soup(20'000, 0.05, 1)}));
    Settings settings = mixed_settings();
    settings.launch.every_kernel = {Size{32, 16}, Stack::local_memory};
    EXPECT_THAT(
        error_of([&] {
            rig.render(settings, {8, 8});
        }),
        AllOf(HasSubstr("of local memory (512 items x"), HasSubstr("the device has 16 KiB"), HasSubstr("fits")));
}

TEST(SamePicture, AFilmOverTheLargestAllocationIsRenderedInStrips) {
    const Layer layer({{"SMALL", "1"}});
    const Size size{4099, 4097};
    Rig rig({});
    ASSERT_GT(size.area() * sizeof(vec4), rig.context.device().max_allocation);
    Settings settings = sunlit({{0, 2, 0}, {0, 0, -1}}, {0, 1, 0}, View::depth);
    settings.lighting.ground = Ground{};
    const std::vector<float> depth = rig.render(settings, size);
    for (uint32_t y = 0; y < size.height; ++y) {
        for (const uint32_t x : {0U, y, size.width - 1}) {
            const double fall = -direction_through(settings.camera, size, {x + 0.5, y + 0.5}).y;
            ASSERT_NEAR(depth[size_t{y} * size.width + x], 2 / fall, 1e-5) << x << "," << y;
        }
    }
    EXPECT_THAT(layer.log("refuse"), IsEmpty());
}

/// The exhaustive tracer must find the same hits as the tree, and the same picture.
void expect_agreement(const Scene& scene) {
    Rig rig(scene);
    const LaunchSettings exhaustive{.traversal = Traversal::exhaustive};
    Rays rays = random_rays(600, 1.5, 3);
    for (size_t i = 0; i < std::min<size_t>(scene.spheres.size(), 300); ++i) {  // the last ones, past any group's end
        const dvec3 origin(rays[i].origin);
        rays[i] = ray(origin, scene.spheres[scene.spheres.size() - 1 - i].center - origin);
    }
    const Hits nearest = rig.trace(rays);
    EXPECT_TRUE(std::any_of(nearest.begin(), nearest.end(), [](const shared::Hit& hit) { return hit.primitive >= 0; }));
    EXPECT_EQ(differences(rig.trace(rays, RayQuery::nearest, exhaustive), nearest), 0);
    const Hits any = rig.trace(rays, RayQuery::any_blocker, exhaustive);
    for (size_t i = 0; i < rays.size(); ++i) ASSERT_EQ(any[i].primitive >= 0, nearest[i].primitive >= 0) << i;

    Settings settings = mixed_settings();
    settings.camera = default_camera(bounds_of(scene), {0, 1, 0}, 1);
    settings.samples = 1;
    const std::vector<float> expected = rig.render(settings, {29, 23});
    settings.launch = exhaustive;
    rig.renderer.poison_buffers();
    rig.renderer.device().launcher().clear_times();
    EXPECT_EQ(differences(rig.render(settings, {29, 23}), expected), 0);
    EXPECT_THAT(rig.renderer.device().launcher().times(),
                testing::Contains(testing::Field(&KernelTime::name, "trace_exhaustively")));
}

TEST(Exhaustive, AgreesWithTheTreeOnAnyNumberOfSpheres) {
    for (const uint32_t count : {1, 3, 257, 5000}) {
        SCOPED_TRACE(count);
        expect_agreement(sphere_cloud(count, count));
    }
}

TEST(Exhaustive, AgreesWithTheTreeOnMeshesDoubledFacesAndCutOuts) {
    expect_agreement(scene_of({ball(20, 0.2), floor_mesh(2, 3), floor_mesh(2, 3)}));
    expect_agreement(mixed_scene());
}

}  // namespace
}  // namespace gnomon::test
