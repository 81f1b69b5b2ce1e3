// These run under the sanitisers.
#include <gtest/gtest.h>
#include <tbb/task_arena.h>

#include <set>

#include "engine/bvh/leaves.h"
#include "engine/bvh/packed_tree.h"
#include "engine/bvh/reinsertion.h"
#include "engine/bvh/sah_builder.h"
#include "tests/support/shapes.h"

namespace gnomon::test {
namespace {

/// Traverses a whole tree without the builder's help, to find every primitive and the deepest stack.
struct TreeContents {
    explicit TreeContents(const PackedTree& built) : tree(built) { visit(0, 1); }

    void visit(size_t node, uint32_t stack_depth) {
        const uint32_t width = tree.roots.front().shape.width;
        std::vector<int32_t> children;
        for (uint32_t child = 0; child < width; ++child)
            children.push_back(static_cast<int32_t>(tree.nodes.at(node + shared::reference_word(width, child))));
        std::erase(children, NO_REFERENCE);
        if (!children.empty()) stack_depth += static_cast<uint32_t>(children.size()) - 1;
        stack_entries = std::max(stack_entries, stack_depth);
        for (const int32_t child : children) {
            if (child >= 0) {
                visit(size_t{4} * child, stack_depth);
            } else {
                for (const int corner : {0, 3})
                    primitives.insert(shared::as_uint(tree.leaves.at(~child).corners[corner].w));
            }
        }
        primitives.erase(~0U);
    }

    const PackedTree& tree;
    std::set<uint32_t> primitives;
    uint32_t stack_entries = 0;
};

PackedTree built_on_host(const Scene& scene, uint32_t width) {
    return build_on_host(scene, Levels(scene), std::array{0U}, width);
}

/// The centre and the half extent of a child's box along one axis.
std::pair<double, double> slab_of(const PackedTree& tree, size_t node, uint32_t child, int axis) {
    const uint32_t width = tree.roots.front().shape.width;
    const uint32_t extents = tree.nodes[node + shared::extent_word(width, child, axis)];
    return {shared::as_float(tree.nodes[node + shared::center_word(width, child, axis)]),
            shared::extent_in_word(width, child, extents)};
}

/// Whether a path of boxes that all hold the point leads from a node to the primitive.
bool leads_to(const PackedTree& tree, size_t node, const dvec3& point, uint32_t primitive) {
    const uint32_t width = tree.roots.front().shape.width;
    for (uint32_t child = 0; child < width; ++child) {
        bool holds = true;
        for (int axis = 0; axis < 3 && holds; ++axis) {
            const auto [center, extent] = slab_of(tree, node, child, axis);
            holds = std::abs(point[axis] - center) <= extent;
        }
        if (!holds) continue;
        const auto below = static_cast<int32_t>(tree.nodes[node + shared::reference_word(width, child)]);
        const auto has = [&](int corner) {
            return shared::as_uint(tree.leaves.at(~below).corners[corner].w) == primitive;
        };
        if (below >= 0 ? leads_to(tree, size_t{4} * below, point, primitive) : has(0) || has(3)) return true;
    }
    return false;
}

/// Counts the points that a ray could not find, of some on each triangle's corners, edges and inside.
int count_lost_points(const Scene& scene, const PackedTree& tree) {
    Dice dice(1);
    int lost = 0;
    const Geometry& geometry = *scene.geometry;
    for (uint32_t triangle = 0; triangle < geometry.triangles.size(); ++triangle) {
        for (int first = 0; first < 3; ++first) {
            const auto corner = [&](int i) {
                return dvec3(geometry.positions[geometry.triangles[triangle][(first + i) % 3]]);
            };
            const dvec3 on_edge = glm::mix(corner(0), corner(1), dice.unit());
            for (const dvec3& point : {corner(0), on_edge, glm::mix(on_edge, corner(2), dice.unit())})
                lost += leads_to(tree, 0, point, triangle) ? 0 : 1;
        }
    }
    return lost;
}

/// Long, slanted triangles and pairs among small ones, which spatial splits cut many times.
Scene splintered_scene(double scale = 1, const dvec3& move = dvec3(0)) {
    std::vector<Mesh> meshes{soup(150, 0.05, 1), soup(80, 1, 2), floor_mesh(1, 3), floor_mesh(1, 2).placed(1, 0.7)};
    for (Mesh& mesh : meshes) mesh = mesh.placed(scale, 0, move);
    return scene_of(meshes);
}

UninitializedVector<shared::Leaf> leaves_of(const Scene& scene) {
    const Levels levels(scene);
    return make_leaves(scene, device_parts(scene, levels, {}), levels.ranges().front(), 0);
}

int height_of(const BinaryTree& tree, uint32_t node = 0) {
    return tree[node].is_leaf() ? 0 : 1 + std::max(height_of(tree, tree[node].left), height_of(tree, tree[node].right));
}

void expect_whole_tree(const Scene& scene) {
    for (const uint32_t width : {4, 8}) {
        const PackedTree tree = built_on_host(scene, width);
        const TreeContents contents(tree);
        EXPECT_EQ(contents.primitives.size(), primitive_count(scene));
        EXPECT_EQ(contents.stack_entries, tree.roots.front().shape.stack_entries);
        EXPECT_EQ(count_lost_points(scene, tree), 0);
    }
}

TEST(HostBuilder, HoldsEveryPrimitiveOfAMixedScene) {
    Scene scene = scene_of({ball(12, 0.1), soup(600, 0.05, 1), soup(40, 2, 2), floor_mesh(2, 6)});
    add_sphere(scene, {0.5, 0.5, 0.5}, 0.3);
    expect_whole_tree(scene);
}

TEST(HostBuilder, HoldsNothingOrOne) {
    expect_whole_tree({});
    expect_whole_tree(sphere_cloud(1, 1));
}

TEST(HostBuilder, HoldsPrimitivesThatCoincideOrSpanManyScales) {
    for (const double growth : {1.0, 1.25}) {
        Mesh mesh;
        for (uint32_t i = 0; i < 200; ++i) {
            for (const dvec3& corner : {dvec3(1, 1, 1), dvec3(2, 1, 1), dvec3(1, 2, 2)})
                mesh.positions.push_back(corner * std::pow(growth, i - 100.0));
            mesh.triangles.emplace_back(3 * i, 3 * i + 1, 3 * i + 2);
        }
        expect_whole_tree(scene_of({mesh}));
    }
}

TEST(HostBuilder, LosesNoPartOfATriangleThatItSplits) {
    const auto leaves = leaves_of(splintered_scene());
    ASSERT_GT(build_sah_tree(leaves).size(), 3 * leaves.size());
    for (const double scale : {1e-30, 1e-20, 1.0, 1e18, 1e30, 4e37}) {
        SCOPED_TRACE(scale);
        expect_whole_tree(splintered_scene(scale));
    }
    expect_whole_tree(splintered_scene(1, {1e4, -1e5, 0}));
}

TEST(HostBuilder, LeavesARayJustOutsideAnOuterWallOutsideItsBoxes) {
    std::vector<Mesh> rooms;
    for (int i = 0; i < 20; ++i) rooms.push_back(box(dvec3(1.37 * i), dvec3(1.37 * i + 1.01)));
    const Scene scene = scene_of(rooms);
    Bounds bounds;
    for (const vec3& position : scene.geometry->positions) bounds.grow(dvec3(position));
    for (const uint32_t width : {4, 8}) {
        const PackedTree tree = built_on_host(scene, width);
        for (uint32_t child = 0; child < width; ++child) {
            for (int axis = 0; axis < 3; ++axis) {
                const auto [center, extent] = slab_of(tree, 0, child, axis);
                EXPECT_GT(center - extent, bounds.min[axis] - 2e-4);
                EXPECT_LT(center + extent, bounds.max[axis] + 2e-4);
            }
        }
    }
}

TEST(HostBuilder, KeepsToTheBudgetForSplits) {
    const auto leaves = leaves_of(splintered_scene());
    EXPECT_EQ(build_sah_tree(leaves, {.split_budget_ratio = 0}).size(), 2 * leaves.size() - 1);
    EXPECT_LT(build_sah_tree(leaves, {.split_budget_ratio = 0.5F}).size(), 3 * leaves.size());
}

TEST(HostBuilder, PairsEveryTriangleOfAGrid) {
    EXPECT_EQ(leaves_of(scene_of({floor_mesh(1, 20)})).size(), 400);
}

TEST(HostBuilder, ReinsertsWithinTheMaximumDepth) {
    const BinaryTree tree = build_sah_tree(leaves_of(splintered_scene()), {.sah_depth = 0});
    const auto height_after = [&](int max_depth) {
        BinaryTree changed = tree;
        reinsert(changed, {.batch_size_ratio = 1, .max_depth = static_cast<uint8_t>(max_depth)});
        return height_of(changed);
    };
    const int max_depth = height_of(tree) + 1;
    ASSERT_GT(height_after(62), max_depth);
    EXPECT_EQ(height_after(max_depth), max_depth);
}

TEST(HostBuilder, BuildsTheSameTreeOnAnyNumberOfThreads) {
    const Scene scene = scene_of({ball(70, 0.02)});
    const PackedTree tree = built_on_host(scene, 4);
    EXPECT_EQ(TreeContents(tree).primitives.size(), primitive_count(scene));
    tbb::task_arena(1).execute([&] { EXPECT_TRUE(built_on_host(scene, 4).nodes == tree.nodes); });
}

TEST(HostBuilder, StopsWhenAsked) {
    std::stop_source source;
    source.request_stop();
    EXPECT_EQ(build_sah_tree(leaves_of(splintered_scene()), {}, source.get_token()).size(), 1);
}

}  // namespace
}  // namespace gnomon::test
