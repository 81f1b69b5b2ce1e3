#include "engine/render/device/traversal_planner.h"

#include <algorithm>
#include <bit>

namespace gnomon {
namespace {

bool is_cpu(const Device& device) {
    return device.kind == DeviceKind::cpu;
}

/// Whether rays visit so many nodes that some take many times as long as their neighbours, and lanes diverge.
bool has_high_sah_cost(const TreeShape& tree) {
    return tree.cost > (tree.width == 4 ? 50 : 30);
}

bool is_any_hit(const TraversalPlanner& launch) {
    return launch.pass.rays == RayKind::any_hit || launch.defines.value_of("ANY_HIT") != 0;
}

bool group_suits(TraversalMethod method, Size group, Stack stack, const Device& device) {
    if (method == TraversalMethod::refilling) return group.width % SUBGROUP_LANES == 0;
    if (method != TraversalMethod::beam) return true;
    const bool is_whole =
        has_warp_reductions(device) ? group.area() % SUBGROUP_LANES == 0 : group.area() == SUBGROUP_LANES;
    return stack == Stack::private_memory && (is_cpu(device) || is_whole);
}

/// A beam whose frustum is too wide falls back to single rays late, and its lanes then trace their rays one after
/// another. For shadow rays that costs more than beams gain, unless the launch is long.
bool pays_as_beam(const TraversalPlanner& launch) {
    constexpr uint64_t min_rays_per_compute_unit = 1U << 14U;
    if (launch.coherence == Coherence::none) return false;
    if (is_cpu(launch.device)) return true;
    // Without warp reductions a GPU's beams are in plain OpenCL, which is used only if the tuner finds it faster.
    if (!has_warp_reductions(launch.device)) return false;
    return !is_any_hit(launch) ||
           (!launch.pass.per_pixel() && launch.items.area() >= min_rays_per_compute_unit * launch.device.compute_units);
}

}  // namespace

bool TraversalPlanner::allows(TraversalMethod method) const {
    if (method == TraversalMethod::plain) return true;
    if (!pass.traversals.has(method)) return false;
    // A shadow ray ends at its first hit, so it never has a hit distance to cull by.
    if (method == TraversalMethod::culling) return !is_any_hit(*this);
    if (method == TraversalMethod::refilling) return has_warps(device);
    return !has_instances && defines.value_of("COUNT_STEPS") == 0 &&
           (pass.beam_macro.empty() || defines.value_of(pass.beam_macro) != 0);
}

TraversalMethod TraversalPlanner::best() const {
    if (allows(TraversalMethod::beam) && pays_as_beam(*this)) return TraversalMethod::beam;
    // With a TLAS, refilling costs coherent rays more than it gains for incoherent ones, and culling gains nothing.
    const TraversalMethod method = is_cpu(device)            ? TraversalMethod::culling
                                   : has_instances           ? TraversalMethod::plain
                                   : has_high_sah_cost(tree) ? TraversalMethod::refilling
                                                             : TraversalMethod::culling;
    return allows(method) ? method : TraversalMethod::plain;
}

Size TraversalPlanner::group_for(TraversalMethod method) const {
    if (method != TraversalMethod::beam || is_cpu(device)) return pass.default_group;
    const uint32_t lanes = has_warp_reductions(device) ? (pass.per_pixel() ? 2 : 4) * SUBGROUP_LANES : SUBGROUP_LANES;
    return pass.per_pixel() ? Size{8, lanes / 8} : Size{lanes, 1};
}

Defines TraversalPlanner::apply(const KernelChoice& choice, Step& step) const {
    Work& work = step.work;
    step.stack = choice.stack.value();
    step.method = choice.walk.value();
    if (!allows(step.method) || !group_suits(step.method, work.group, step.stack, device))
        step.method = TraversalMethod::plain;

    const bool beams = step.method == TraversalMethod::beam;
    if (step.method == TraversalMethod::refilling) step.rays_per_item = 4;
    if (beams) step.rays_per_item = is_cpu(device) ? PACKET_RAYS : pass.beam_rays_per_item;
    work.weight = step.rays_per_item;
    work.items = pass.per_pixel() ? Size{divide_round_up(items.width, step.pixel_side()),
                                         divide_round_up(items.height, step.pixel_side())}
                                  : Size{step.items_for(items.width), 1};

    const bool is_local = step.stack == Stack::local_memory;
    const uint32_t entry_bytes = step.method == TraversalMethod::culling ? 8 : 4;
    work.local = {"the stack", is_local ? tree.stack_entries : 0, entry_bytes};
    // Stack entries that are never reached cost nothing, and rounding up to a few sizes means few compilations.
    const uint32_t entries = std::max(std::bit_ceil(tree.stack_entries), 128U);
    constexpr uint32_t packet_bytes = 256 * PACKET_RAYS;
    const uint32_t private_bytes = beams ? 12 * entries + packet_bytes : is_local ? 0 : entries * entry_bytes;
    const Defines macros = Defines()
                               .with("STACK_ENTRIES", static_cast<int>(entries))
                               .with("PRIVATE_BYTES", static_cast<int>(private_bytes))
                               .with("LOCAL_STACK", is_local)
                               .with("NODE_WIDTH", static_cast<int>(tree.width))
                               .with("STACK_CULLING", step.method == TraversalMethod::culling)
                               .with("REFILLS", step.method == TraversalMethod::refilling)
                               .with("BEAMS", beams)
                               .with("RAYS_PER_ITEM", static_cast<int>(step.rays_per_item));
    if (!beams) return macros;
    if (!is_cpu(device)) work.local = {"the beam", SUBGROUP_WORDS, 4};
    // A sub-group spends most of its time waiting for its last step, so higher occupancy is worth a few spilled
    // registers.
    return macros.with("COMMON_ORIGIN", coherence == Coherence::fans)
        .with("IS_TANGLED", has_high_sah_cost(tree))
        .with("MAX_REGISTERS", step.rays_per_item == 2 && !is_any_hit(*this) ? 72 : 64);
}

}  // namespace gnomon
