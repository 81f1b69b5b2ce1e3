// These run under the sanitisers.
#include <gtest/gtest.h>

#include <set>

#include "engine/bvh/packed_tree.h"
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

void expect_whole_tree(const Scene& scene) {
    for (const uint32_t width : {4, 8}) {
        const PackedTree tree = build_on_host(scene, Levels(scene), std::array{0U}, width);
        const TreeContents contents(tree);
        EXPECT_EQ(contents.primitives.size(), primitive_count(scene));
        EXPECT_EQ(contents.stack_entries, tree.roots.front().shape.stack_entries);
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

}  // namespace
}  // namespace gnomon::test
