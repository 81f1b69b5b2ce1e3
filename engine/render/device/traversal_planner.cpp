#include "engine/render/device/traversal_planner.h"

#include <algorithm>
#include <bit>

namespace gnomon {
namespace {

bool is_cpu(const Device& device) {
    return device.kind == DeviceKind::cpu;
}

/// Where rays meet this many nodes, some take many times as long as their neighbours.
bool is_tangled(const TreeShape& tree) {
    return tree.cost > (tree.width == 4 ? 50 : 30);
}

bool is_any_hit(const TraversalPlanner& launch) {
    return launch.pass.rays == RayKind::any_hit || launch.defines.value_of("ANY_HIT") != 0;
}

bool suits(Walk walk, Size group, Stack stack, const Device& device) {
    if (walk == Walk::refilling) return group.width % TEAM_LANES == 0;
    if (walk != Walk::beam) return true;
    const bool is_whole = has_warp_reductions(device) ? group.area() % TEAM_LANES == 0 : group.area() == TEAM_LANES;
    return stack == Stack::private_memory && (is_cpu(device) || is_whole);
}

/// A beam that is too wide hands over late, and then its lanes trace their rays one after another. For shadow rays
/// that outweighs the gain, unless the launch is long.
bool pays_as_beam(const TraversalPlanner& launch) {
    constexpr uint64_t long_launch_for_a_unit = 1U << 14U;
    if (launch.coherence == Coherence::none) return false;
    if (is_cpu(launch.device)) return true;
    // The form in plain OpenCL is left to the tuner.
    if (!has_warp_reductions(launch.device)) return false;
    return !is_any_hit(launch) ||
           (!launch.pass.per_pixel() && launch.items.area() >= long_launch_for_a_unit * launch.device.compute_units);
}

}  // namespace

bool TraversalPlanner::allows(Walk walk) const {
    if (walk == Walk::plain) return true;
    if (!pass.traversals.has(walk)) return false;
    // A shadow ray ends at its first hit, so it never has a hit distance to cull by.
    if (walk == Walk::culling) return !is_any_hit(*this);
    if (walk == Walk::refilling) return has_warps(device);
    return !has_instances && defines.value_of("COUNT_STEPS") == 0 &&
           (pass.beam_macro.empty() || defines.value_of(pass.beam_macro) != 0);
}

Walk TraversalPlanner::best() const {
    if (allows(Walk::beam) && pays_as_beam(*this)) return Walk::beam;
    // Among instances, refilling costs coherent rays more than it gives the others, and culling gains nothing.
    const Walk walk = is_cpu(device)     ? Walk::culling
                      : has_instances    ? Walk::plain
                      : is_tangled(tree) ? Walk::refilling
                                         : Walk::culling;
    return allows(walk) ? walk : Walk::plain;
}

Size TraversalPlanner::group_for(Walk walk) const {
    if (walk != Walk::beam || is_cpu(device)) return pass.default_group;
    const uint32_t lanes = has_warp_reductions(device) ? (pass.per_pixel() ? 2 : 4) * TEAM_LANES : TEAM_LANES;
    return pass.per_pixel() ? Size{8, lanes / 8} : Size{lanes, 1};
}

Defines TraversalPlanner::apply(const KernelChoice& choice, Step& step) const {
    Work& work = step.work;
    step.stack = choice.stack.value();
    step.walk = choice.walk.value();
    if (!allows(step.walk) || !suits(step.walk, work.group, step.stack, device)) step.walk = Walk::plain;

    const bool beams = step.walk == Walk::beam;
    if (step.walk == Walk::refilling) step.rays_per_item = 4;
    if (beams) step.rays_per_item = is_cpu(device) ? PACKET_RAYS : pass.beam_rays_per_item;
    work.weight = step.rays_per_item;
    work.items = pass.per_pixel()
                     ? Size{parts_for(items.width, step.pixel_side()), parts_for(items.height, step.pixel_side())}
                     : Size{step.items_for(items.width), 1};

    const bool is_local = step.stack == Stack::local_memory;
    const uint32_t entry_bytes = step.walk == Walk::culling ? 8 : 4;
    work.local = {"the stack", is_local ? tree.stack_entries : 0, entry_bytes};
    // Entries that are never reached cost nothing, and few sizes mean few compilations.
    const uint32_t entries = std::max(std::bit_ceil(tree.stack_entries), 128U);
    constexpr uint32_t packet_bytes = 256 * PACKET_RAYS;
    const uint32_t private_bytes = beams ? 12 * entries + packet_bytes : is_local ? 0 : entries * entry_bytes;
    const Defines macros = Defines()
                               .with("STACK_ENTRIES", static_cast<int>(entries))
                               .with("PRIVATE_BYTES", static_cast<int>(private_bytes))
                               .with("LOCAL_STACK", is_local)
                               .with("NODE_WIDTH", static_cast<int>(tree.width))
                               .with("CULLS", step.walk == Walk::culling)
                               .with("REFILLS", step.walk == Walk::refilling)
                               .with("BEAMS", beams)
                               .with("RAYS_PER_ITEM", static_cast<int>(step.rays_per_item));
    if (!beams) return macros;
    if (!is_cpu(device)) work.local = {"the beam", TEAM_WORDS, 4};
    // A team mostly waits for its last step, so more of them on a unit are worth a few spilled values.
    return macros.with("FANS", coherence == Coherence::fans)
        .with("IS_TANGLED", is_tangled(tree))
        .with("MOST_REGISTERS", step.rays_per_item == 2 && !is_any_hit(*this) ? 72 : 64);
}

}  // namespace gnomon
