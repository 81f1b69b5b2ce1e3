#include <gtest/gtest.h>

#include "tests/render/rig.h"
#include "tests/support/process.h"

namespace gnomon::test {
namespace {

Scene crowd() {
    Scene scene = scene_of({soup(2500, 0.1, 1), ball(12, 0.2)});
    add_sphere(scene, {0.5, 0.5, 0.5}, 0.3);
    return scene;
}

const LaunchSettings exhaustive{.traversal = Traversal::exhaustive};

TEST(TreeKeeper, EveryBuilderAndWidthGivesTheExhaustiveTracersHits) {
    const Rays rays = random_rays(2000, 1.5, 2);
    for (const DeviceKind kind : {DeviceKind::gpu, DeviceKind::cpu}) {
        Rig rig(crowd(), {}, kind);
        const Hits truth = rig.trace(rays, Seek::nearest, exhaustive);
        SceneTracer& tracer = rig.renderer.tracer();
        for (const Builder builder : {Builder::device, Builder::host}) {
            tracer.set_builder(builder);
            tracer.rebuild_tree();
            EXPECT_EQ(tracer.trees().built_by(), builder);
            EXPECT_EQ(tracer.tree().shape.width, kind == DeviceKind::gpu ? 4 : 8);
            EXPECT_EQ(differences(rig.trace(rays), truth), 0);
        }
    }
}

TEST(TreeKeeper, TheDevicesTreeBridgesEachMoveUntilTheHostsIsReady) {
    Rig rig({});
    SceneTracer& tracer = rig.renderer.tracer();
    tracer.set_builder(Builder::automatic);
    Scene scene = crowd();
    const Rays rays = random_rays(500, 1.5, 3);
    for (int step = 0; step < 4; ++step) {
        scene.objects[1].offset.x = scene.objects[2].offset.y = 0.2 * step;
        tracer.set_scene(scene);
        EXPECT_EQ(tracer.trees().built_by(), Builder::device);
        EXPECT_EQ(differences(rig.trace(rays), rig.trace(rays, Seek::nearest, exhaustive)), 0);
    }
    ASSERT_TRUE(eventually([&] {
        tracer.adopt_better_tree();
        return !tracer.trees().expects_better();
    }));
    EXPECT_EQ(tracer.trees().built_by(), Builder::host);
    EXPECT_EQ(differences(rig.trace(rays), rig.trace(rays, Seek::nearest, exhaustive)), 0);
}

}  // namespace
}  // namespace gnomon::test
