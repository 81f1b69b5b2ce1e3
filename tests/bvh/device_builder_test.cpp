#include "engine/bvh/device_builder.h"

#include <gtest/gtest.h>

#include "engine/compute/device_choice.h"
#include "tests/bvh/tree_check.h"
#include "tests/layer/control.h"
#include "tests/render/rig.h"

namespace gnomon::test {
namespace {

struct BuilderRig {
    explicit BuilderRig(uint32_t group_items = 0) : builder(compute, group_items) {}

    /// Builds, and expects a sound tree whose shape is as the builder says.
    TreeReport build(const Scene& scene, uint32_t width = 4) {
        const DeviceScene uploaded(compute, scene);
        const PrimitiveRange& all = uploaded.levels().ranges().front();
        tree = {{width}, std::move(tree.nodes), std::move(tree.leaves)};
        tree.shape = builder.add(uploaded.primitives(), all, box_of(scene, all), tree).shape;
        TreeReport report = check_tree(tree, scene);
        EXPECT_EQ(report.fault, "");
        EXPECT_EQ(tree.shape.width, width);
        EXPECT_EQ(tree.shape.stack_entries, report.shape.stack_entries);
        EXPECT_NEAR(tree.shape.cost, report.shape.cost, 0.01 * report.shape.cost);
        return report;
    }

    Context context{choose_device(list_devices(), "")};
    Compute compute{context};
    DeviceBuilder builder;
    DeviceTree tree;
};

/// `count` copies of one triangle with no vertex in common, each corner moved by `place(corner, index)`.
template <class Place>
Scene copies(uint32_t count, const Place& place) {
    Mesh mesh;
    for (uint32_t i = 0; i < count; ++i) {
        for (const dvec3& corner : {dvec3(-1, -1, -1), dvec3(1, 1, -1), dvec3(1, -1, 1)}) {
            mesh.positions.push_back(place(corner, i));
        }
        mesh.triangles.emplace_back(3 * i, 3 * i + 1, 3 * i + 2);
    }
    return scene_of({mesh});
}

Scene busy_scene() {
    Scene scene = scene_of({ball(40, 0.1).placed(1, 0, {0.3, 0.1, -2}), soup(3000, 0.05, 1), floor_mesh(2, 30)});
    scene.materials[2].alpha_mode = AlphaMode::mask;
    Dice dice(2);
    for (int i = 0; i < 50; ++i) add_sphere(scene, dice.in_cube(2), 0.05);
    return scene;
}

TEST(DeviceBuilder, MakesTheSameSoundTreeAtAnyGroupSize) {
    const Scene scene = busy_scene();
    const double cost = BuilderRig().build(scene).shape.cost;
    for (const uint32_t group : {37, 256}) EXPECT_EQ(BuilderRig(group).build(scene).shape.cost, cost);
}

TEST(DeviceBuilder, TakesAnyNumberOfPrimitivesAtEitherWidth) {
    BuilderRig rig;
    for (const uint32_t width : {4, 8}) {
        EXPECT_EQ(rig.build(Scene(), width).leaves, 0);
        for (const uint32_t count : {1, 2, 3, 9, CLUSTER_WINDOW, CLUSTER_WINDOW + 1, 2 * CLUSTER_TILE + 1, 1025}) {
            SCOPED_TRACE(count);
            EXPECT_EQ(rig.build(scene_of({soup(count, 0.1, count)}), width).leaves, count);
            EXPECT_EQ(rig.build(sphere_cloud(count, count), width).leaves, count);
        }
    }
}

TEST(DeviceBuilder, PairsEveryTriangleOfAGrid) {
    EXPECT_EQ(BuilderRig().build(scene_of({floor_mesh(1, 50)})).leaves, 50 * 50);
}

TEST(DeviceBuilder, LeavesARayJustOutsideAnOuterWallOutsideItsBoxes) {
    std::vector<Mesh> rooms;
    for (int i = 0; i < 20; ++i) rooms.push_back(box(dvec3(1.37 * i), dvec3(1.37 * i + 1.01)));
    BuilderRig rig;
    for (const uint32_t width : {4, 8}) {
        rig.build(scene_of(rooms), width);
        for (const DeviceTree::Child& child : rig.tree.children_of(0)) {
            for (int axis = 0; axis < 3; ++axis) {
                EXPECT_GT(child.box.min[axis], -2e-4);
                EXPECT_LT(child.box.max[axis], 1.37 * 19 + 1.01 + 2e-4);
            }
        }
    }
}

TEST(DeviceBuilder, ComesNearTheHostsCost) {
    const Scene scene = busy_scene();
    EXPECT_LT(BuilderRig().build(scene).shape.cost,
              1.25 * build_on_host(scene, Levels(scene), std::array{0U}, 4).roots.front().shape.cost);
}

TEST(DeviceBuilder, BalancesAMillionCoincidentTriangles) {
    Mesh mesh = soup(1, 1, 1);
    mesh.triangles.resize(1'000'000, mesh.triangles[0]);
    // Ten levels of four hold them, and each level stacks three.
    EXPECT_LE(BuilderRig().build(scene_of({mesh})).shape.stack_entries, 1 + 3 * 10);
}

TEST(DeviceBuilder, StaysShallowWhereClustersWouldFormAChain) {
    BuilderRig rig;
    const auto nested = [](const dvec3& corner, uint32_t i) { return corner * (1.0 + i); };
    const auto spreading = [](const dvec3& corner, uint32_t i) { return (0.01 * corner + 1.0) * std::pow(1.005, i); };
    const auto doubling = [](const dvec3& corner, uint32_t i) { return (0.1 * corner + 1.0) * std::pow(2, i - 50.0); };
    for (const Scene& scene : {copies(20'000, nested), copies(5000, spreading), copies(100, doubling)}) {
        EXPECT_LE(rig.build(scene).shape.stack_entries, 128);
    }
}

TEST(DeviceBuilder, KeepsHugeTrianglesOutOfTheWayOfTinyOnes) {
    const Scene scene = scene_of({soup(5000, 0.01, 1), soup(20, 1, 2).placed(1e4)});
    const TreeReport report = BuilderRig().build(scene);
    EXPECT_LE(report.shape.stack_entries, 64);
    // Twenty leaves need fewer than ten nodes, and no other node need be large.
    EXPECT_LT(report.shape.cost, 10);
}

TEST(DeviceBuilder, ReusesItsBuffers) {
    BuilderRig rig;
    const Scene scene = busy_scene();
    const size_t leaves = rig.build(scene).leaves;
    const auto buffers = [&] {
        return std::tuple(rig.tree.nodes.handle(), rig.tree.nodes.size(), rig.tree.leaves.handle());
    };
    const auto before = buffers();
    EXPECT_EQ(rig.build(scene).leaves, leaves);
    rig.builder.release_scratch();
    rig.build(scene);
    EXPECT_EQ(buffers(), before);
}

TEST(DeviceBuilder, FitsASmallDeviceAndOutlastsItsWatchdog) {
    const Scene scene = busy_scene();
    const double cost = BuilderRig().build(scene).shape.cost;
    const Layer layer({{"SMALL", "1"}, {"WATCHDOG", "600"}});
    EXPECT_EQ(BuilderRig(256).build(scene).shape.cost, cost);
    EXPECT_FALSE(layer.log("truncate").empty());
    EXPECT_TRUE(layer.log("refuse").empty());
}

}  // namespace
}  // namespace gnomon::test
