#include "engine/bvh/rebraid.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "engine/bvh/instances.h"
#include "engine/scene/pose.h"
#include "kernels/common/ray_types.h"

namespace gnomon {
namespace {

constexpr size_t max_probes = 256;
constexpr size_t max_subtrees = 64;
/// Limits the BLASes that are opened, since each is read back from the device, node by node.
constexpr size_t max_opened_trees = 256;

/// Opens the largest node until there are at least `count` subtrees.
std::vector<DeviceTree::Child> cut_through(const DeviceTree& tree, int32_t root, size_t count) {
    std::vector<DeviceTree::Child> cut = tree.children_of(root);
    while (!cut.empty() && cut.size() < count) {
        const auto area = [](const DeviceTree::Child& each) { return each.reference < 0 ? -1 : each.box.area(); };
        const auto largest =
            std::max_element(cut.begin(), cut.end(), [&](auto& a, auto& b) { return area(a) < area(b); });
        if (largest->reference < 0) break;
        const std::vector<DeviceTree::Child> children = tree.children_of(largest->reference);
        cut.erase(largest);
        cut.insert(cut.end(), children.begin(), children.end());
    }
    return cut;
}

/// Whether a ray hits fewer of the cut's boxes, on average, than it hits the one box around them all. That holds where
/// a mesh is mostly empty space, or long and rotated. For any other mesh, each further TLAS leaf costs more than it
/// saves: re-braiding every instance that overlaps many others slows diffuse rays by 7 to 61%.
bool lowers_sah_cost(std::span<const DeviceTree::Child> cut, const shared::Instance* instance) {
    Box whole;
    float area = 0;
    for (const DeviceTree::Child& each : cut) {
        const Box box = instance != nullptr ? transform_box(each.box, *instance) : each.box;
        whole.grow(box);
        area += box.area();
    }
    return !cut.empty() && area < whole.area();
}

/// Estimates for each instance how many others have their centres in its box, from a sample of the instances.
std::vector<float> overlap_counts_of(const Scene& scene, const Levels& levels) {
    const uint32_t count = levels.instance_count();
    const auto box_of = [&](uint32_t instance) { return bounds_of(scene.objects[levels.object_of(instance)]); };
    const uint32_t step = 1 + count / max_probes;
    std::vector<std::pair<dvec3, uint32_t>> probes;
    for (uint32_t instance = 0; instance < count; instance += step)
        probes.emplace_back(box_of(instance).center(), levels.object_of(instance));
    const auto is_left_of = [](const auto& probe, double x) { return probe.first.x < x; };
    std::sort(probes.begin(), probes.end(), [&](const auto& a, const auto& b) { return is_left_of(a, b.first.x); });

    std::vector<float> overlap_counts(count);
    tbb::parallel_for(0U, count, [&](uint32_t instance) {
        const Bounds box = box_of(instance);
        if (box.empty()) return;
        uint32_t found = 0;
        for (auto probe = std::lower_bound(probes.begin(), probes.end(), box.min.x, is_left_of);
             probe != probes.end() && probe->first.x <= box.max.x; ++probe) {
            if (probe->second != levels.object_of(instance) &&
                glm::clamp(probe->first, box.min, box.max) == probe->first)
                ++found;
        }
        // A single sample in the box may be a coincidence.
        if (found > 1) overlap_counts[instance] = static_cast<float>(found * step);
    });
    return overlap_counts;
}

}  // namespace

std::vector<shared::Subtree> rebraid(const Scene& scene, const Levels& levels, const DeviceTree& tree,
                                     std::span<const TreeRoot> roots) {
    const uint32_t count = levels.instance_count();
    std::vector<shared::Subtree> subtrees;
    const InstanceRecords records(scene);
    const Pose pose(scene);
    std::map<std::pair<int32_t, size_t>, std::vector<DeviceTree::Child>> cuts;
    const auto add = [&](int32_t root, int instance, double wanted_pieces) {
        const size_t pieces = std::bit_floor(static_cast<size_t>(std::min<double>(wanted_pieces, max_subtrees)));
        if (pieces < tree.shape.width || (cuts.size() >= max_opened_trees && !cuts.contains({root, pieces})))
            return subtrees.push_back({root, root, instance});
        const auto [cut, is_new] = cuts.try_emplace({root, pieces});
        if (is_new) cut->second = cut_through(tree, root, pieces);
        std::optional<shared::Instance> record;
        if (instance != NO_INSTANCE) record = records.record_of(scene, levels, pose, instance);
        if (!lowers_sah_cost(cut->second, record ? &*record : nullptr))
            return subtrees.push_back({root, root, instance});
        for (const DeviceTree::Child& each : cut->second) subtrees.push_back({each.reference, root, instance});
    };
    if (levels.ranges().front().count > 0) add(roots.front().reference, NO_INSTANCE, count);

    // However many overlap, the TLAS stays within a few times its plain size.
    const std::vector<float> overlap_counts = overlap_counts_of(scene, levels);
    double total_wanted = 0;
    for (const float each : overlap_counts) total_wanted += std::min<double>(each, max_subtrees);
    const double budget_scale = std::min(1.0, (count + 16'384.0) / std::max(total_wanted, 1.0));
    for (uint32_t instance = 0; instance < count; ++instance) {
        add(roots[levels.range_of(instance)].reference, static_cast<int>(instance),
            budget_scale * std::min<double>(overlap_counts[instance], max_subtrees));
    }
    return subtrees;
}

}  // namespace gnomon
