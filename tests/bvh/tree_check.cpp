#include "tests/bvh/tree_check.h"

#include <algorithm>

#include "engine/bvh/leaf_bounds.h"
#include "engine/bvh/primitives.h"
#include "engine/support/error.h"

namespace gnomon::test {
namespace {

using shared::as_float;
using shared::as_uint;

class TreeChecker {
public:
    TreeChecker(const DeviceTree& tree, const Scene& scene)
        : geometry_(*scene.geometry),
          parts_(device_parts(scene, Levels(scene), {})),
          spheres_(device_spheres(scene)),
          nodes_(tree.nodes.read(tree.nodes.size())),
          leaves_(tree.leaves.read(tree.leaves.size())),
          seen_(primitive_count(scene)) {
        report_.shape.width = tree.shape.width;
    }

    TreeReport check_all() {
        const Box root = visit_node(0, 1);
        if (std::count(seen_.begin(), seen_.end(), false) > 0) fail("a primitive is in no leaf");
        report_.shape.cost = !root.empty() && root.area() > 0 ? area_ / root.area() : 1;
        return report_;
    }

private:
    void mark_seen(uint32_t primitive) {
        if (seen_.at(primitive)) fail("primitive {} is there twice", primitive);
        seen_[primitive] = true;
    }

    void visit_triangle(const shared::Leaf& leaf, uint32_t triangle, uint32_t order, uint32_t first_corner) {
        mark_seen(triangle);
        const uint32_t part = as_uint(leaf.corners[1].w);
        const Part& run = geometry_.parts.at(part);
        if (triangle - run.first_triangle >= run.triangle_count) fail("triangle {} has the wrong part", triangle);
        for (int i = 0; i < 3; ++i) {
            const uint32_t corner = order >> 2 * i & 3;
            const vec3 position = geometry_.positions[geometry_.triangles[triangle][i]];
            if (corner - first_corner > 2 || vec3(leaf.corners[corner]) != position) {
                fail("triangle {} has a wrong corner", triangle);
            }
        }
    }

    Box visit_leaf(const shared::Leaf& leaf) {
        ++report_.leaves;
        const uint32_t first = as_uint(leaf.corners[0].w);
        const uint32_t part = as_uint(leaf.corners[1].w);
        const uint32_t flags = as_uint(leaf.corners[2].w);
        const uint32_t second = as_uint(leaf.corners[3].w);
        if (((flags & LEAF_IS_CUT_OUT) != 0) != ((parts_.at(part).flags & PART_IS_CUT_OUT) != 0)) {
            fail("primitive {} has the wrong flags", first);
        }
        if ((flags & LEAF_IS_SPHERE) != 0) {
            mark_seen(first);
            const size_t sphere = first - geometry_.triangles.size();
            if (vec4(vec3(leaf.corners[0]), leaf.corners[1].x) != spheres_.at(sphere) ||
                part != geometry_.parts.size() + sphere) {
                fail("sphere {} is wrong", sphere);
            }
        } else {
            visit_triangle(leaf, first, flags, 0);
            if (second != ~0U) visit_triangle(leaf, second, flags >> 8, 1);
        }
        const SimdBox box = padded(box_of(leaf), leaf);
        return {std::bit_cast<vec4>(box.min), std::bit_cast<vec4>(box.max)};
    }

    void expect_inside(const Box& box, size_t node, uint32_t child) const {
        const uint32_t width = report_.shape.width;
        for (int axis = 0; axis < 3; ++axis) {
            const double center = as_float(nodes_.at(node + shared::center_word(width, child, axis)));
            const uint32_t word = nodes_.at(node + shared::extent_word(width, child, axis));
            const double extent = shared::extent_in_word(width, child, word);
            const bool holds = center - extent <= box.min[axis] && center + extent >= box.max[axis];
            if (box.empty() ? extent >= 0 : !holds) fail("child {} of the node at {} has a wrong box", child, node);
        }
    }

    /// Returns the exact bounds of the node's subtree.
    Box visit_node(size_t node, uint32_t stack_depth) {
        const uint32_t width = report_.shape.width;
        const auto reference = [&](uint32_t child) {
            return static_cast<int32_t>(nodes_.at(node + shared::reference_word(width, child)));
        };
        for (uint32_t child = 1; child < width; ++child) stack_depth += reference(child) != NO_REFERENCE ? 1 : 0;
        report_.shape.stack_entries = std::max(report_.shape.stack_entries, stack_depth);
        Box whole;
        float last_area = HUGE_VALF;
        for (uint32_t child = 0; child < width; ++child) {
            const int32_t below = reference(child);
            Box box;
            if (below >= 0) box = visit_node(size_t{4} * below, stack_depth);
            if (below < 0 && below != NO_REFERENCE) box = visit_leaf(leaves_.at(~below));
            expect_inside(box, node, child);
            const float area = box.empty() ? -1 : box.area();
            if (area > last_area + 1e-5F * std::abs(last_area)) fail("the node at {} is out of order", node);
            last_area = area;
            whole.grow(box);
        }
        area_ += whole.empty() ? 0 : whole.area();
        return whole;
    }

    const Geometry& geometry_;
    std::vector<shared::Part> parts_;
    std::vector<vec4> spheres_;
    std::vector<uint32_t> nodes_;
    std::vector<shared::Leaf> leaves_;
    std::vector<bool> seen_;
    double area_ = 0;
    TreeReport report_;
};

}  // namespace

TreeReport check_tree(const DeviceTree& tree, const Scene& scene) {
    try {
        return TreeChecker(tree, scene).check_all();
    } catch (const std::exception& fault) {
        return {.fault = fault.what()};
    }
}

}  // namespace gnomon::test
