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
        const Hits truth = rig.trace(rays, RayQuery::nearest, exhaustive);
        RenderDevice& device = rig.renderer.device();
        for (const Builder builder : {Builder::device, Builder::host}) {
            device.set_builder(builder);
            device.rebuild_tree();
            EXPECT_EQ(device.trees().built_by(), builder);
            EXPECT_EQ(device.tree().shape.width, kind == DeviceKind::gpu ? 4 : 8);
            EXPECT_EQ(differences(rig.trace(rays), truth), 0);
        }
    }
}

TEST(TreeKeeper, TheDevicesTreeBridgesUntilTheHostsIsReadyThoughObjectsMove) {
    Rig rig({});
    RenderDevice& device = rig.renderer.device();
    device.set_builder(Builder::automatic);
    Scene scene = crowd();
    const Rays rays = random_rays(500, 1.5, 3);
    for (int step = 0; step < 4; ++step) {
        scene.objects[1].offset.x = scene.objects[2].offset.y = 0.2 * step;
        device.set_scene(scene);
        EXPECT_EQ(device.trees().built_by(), Builder::device);
        EXPECT_EQ(differences(rig.trace(rays), rig.trace(rays, RayQuery::nearest, exhaustive)), 0);
    }
    ASSERT_TRUE(eventually([&] {
        device.adopt_better_tree();
        return !device.trees().expects_better();
    }));
    EXPECT_EQ(device.trees().built_by(), Builder::host);
    EXPECT_EQ(differences(rig.trace(rays), rig.trace(rays, RayQuery::nearest, exhaustive)), 0);
}

}  // namespace
}  // namespace gnomon::test
