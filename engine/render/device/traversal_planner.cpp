#include "engine/render/device/traversal_planner.h"

#include <algorithm>
#include <bit>

#include "engine/render/device/passes.h"

namespace gnomon {
namespace {

bool is_cpu(const Device& device) {
    return device.kind == DeviceKind::cpu;
}

bool is_any_hit(const Workload& workload) {
    return workload.pass->rays == RayKind::any_hit || workload.defines.value_of("ANY_HIT") != 0;
}

bool uses_subgroups(TraversalMethod method, const Device& device) {
    return !is_cpu(device) && method != TraversalMethod::plain && method != TraversalMethod::culling;
}

/// What a work-group's size must be a multiple of, to consist of whole sub-groups. It is 0 if the device has none, and
/// a work-group must stand in for one.
uint32_t subgroup_multiple(const Device& device) {
    return has_warps(device) ? WARP_LANES : device.subgroup_language.empty() ? 0 : MAX_SUBGROUP_LANES;
}

bool group_suits(TraversalMethod method, Size group, Stack stack, const Device& device) {
    if (needs_private_stack(method) && stack != Stack::private_memory) return false;
    if (!uses_subgroups(method, device)) return true;
    const uint32_t multiple = subgroup_multiple(device);
    return multiple == 0 ? group.area() == WARP_LANES : group.area() % multiple == 0;
}

/// The words of local memory that each lane of a beam or of a stealing sub-group needs. A narrow sub-group has fewer
/// lanes to share the beam's fixed part.
uint32_t subgroup_words(TraversalMethod method, bool has_instances, const Device& device) {
    if (method == TraversalMethod::stealing) return has_warps(device) ? 6 : 8;
    return (has_instances ? 29 : 19) + (subgroup_multiple(device) == MAX_SUBGROUP_LANES ? 6 : 0);
}

/// On NVIDIA's cards, higher occupancy is worth a few spilled registers. 0 leaves the number to the compiler.
int max_registers(const Step& step, const Workload& workload) {
    if (step.method == TraversalMethod::beam) return step.rays_per_item == 2 && is_any_hit(workload) ? 72 : 64;
    // The passes that have no other traversals shade as well, and need their registers.
    if (!workload.pass->traversals.has(TraversalMethod::stealing)) return 0;
    if (workload.has_instances) return 72;
    return step.method == TraversalMethod::refilling || workload.pass->per_pixel() ? 64 : 56;
}

}  // namespace

bool TraversalPlanner::takes_batches() const {
    // llvmpipe fills the lanes with work-items itself, and gives wrong hits for a batch.
    return is_cpu(device) && !device.name.starts_with("llvmpipe");
}

bool TraversalPlanner::allows(TraversalMethod method) const {
    if (method == TraversalMethod::plain) return true;
    if (!workload.pass->traversals.has(method)) return false;
    // A shadow ray ends at its first hit, so it never has a hit distance to cull by.
    if (method == TraversalMethod::culling) return !is_any_hit(workload);
    if (is_cpu(device) && !takes_batches()) return false;
    if (method != TraversalMethod::beam && is_cpu(device) != (method == TraversalMethod::interleaving)) return false;
    // Where lanes work for each other, no ray has steps of its own.
    return method == TraversalMethod::refilling || workload.defines.value_of("COUNT_STEPS") == 0;
}

std::vector<TraversalMethod> TraversalPlanner::candidates() const {
    // With a TLAS, a GPU gains nothing from culling.
    const bool culls = allows(TraversalMethod::culling) && (is_cpu(device) || !workload.has_instances);
    std::vector methods{culls ? TraversalMethod::culling : TraversalMethod::plain};
    const bool beams = allows(TraversalMethod::beam) && workload.coherence != Coherence::none;
    if (is_cpu(device)) {
        if (allows(TraversalMethod::interleaving)) methods.insert(methods.begin(), TraversalMethod::interleaving);
        if (beams) methods.insert(methods.begin(), TraversalMethod::beam);
        // A CPU compiles a rival at its first launch, which would stall a frame. So only lists of rays have rivals.
        if (workload.pass != &pass::rays && workload.pass != &pass::cast_rays) methods.resize(1);
        return methods;
    }
    const bool beams_first = has_warp_reductions(device) && !is_any_hit(workload) && !workload.has_instances;
    if (beams) methods.insert(beams_first ? methods.begin() : methods.end(), TraversalMethod::beam);
    const bool steals_first = has_warps(device) && !is_any_hit(workload) && workload.coherence == Coherence::none &&
                              !workload.pass->per_pixel();
    if (allows(TraversalMethod::stealing))
        methods.insert(steals_first ? methods.begin() : methods.end(), TraversalMethod::stealing);
    if (allows(TraversalMethod::refilling) && workload.coherence != Coherence::fans)
        methods.push_back(TraversalMethod::refilling);
    return methods;
}

Size TraversalPlanner::group_for(TraversalMethod method) const {
    const Pass& pass = *workload.pass;
    if (uses_subgroups(method, device) && subgroup_multiple(device) == 0)
        return pass.per_pixel() ? Size{8, WARP_LANES / 8} : Size{WARP_LANES, 1};
    // Sub-groups share the blockers of several lights, so more of them find more.
    const bool shares_blockers = workload.defines.value_of("SEVERAL_LIGHTS") != 0 && !is_cpu(device);
    const uint32_t factor = !shares_blockers ? 1 : method == TraversalMethod::beam ? 4 : 2;
    return {pass.default_group.width, factor * pass.default_group.height};
}

Defines TraversalPlanner::apply(const KernelChoice& choice, Step& step) const {
    const Pass& pass = *workload.pass;
    Work& work = step.work;
    step.stack = choice.stack.value();
    step.method = choice.walk.value();
    if (!allows(step.method) || !group_suits(step.method, work.group, step.stack, device))
        step.method = TraversalMethod::plain;

    const bool beams = step.method == TraversalMethod::beam;
    const bool refills = step.method == TraversalMethod::refilling;
    const bool steals = step.method == TraversalMethod::stealing;
    if (refills) step.set_rays_per_item(4);
    if (step.method == TraversalMethod::interleaving) step.set_rays_per_item(32);
    if (beams)
        step.set_rays_per_item(is_cpu(device) ? PACKET_RAYS : workload.has_instances ? 1 : pass.beam_rays_per_item);

    const bool is_local = step.stack == Stack::local_memory;
    const bool culls = step.method == TraversalMethod::culling ||
                       (step.method == TraversalMethod::interleaving && !is_any_hit(workload));
    const uint32_t entry_bytes = culls ? 8 : 4;
    work.local = {"the stack", (is_local ? tree.stack_entries : 0) + (refills ? QUEUE_WORDS : 0), entry_bytes};
    // Stack entries that are never reached cost nothing, and rounding up to a few sizes means few compilations.
    const uint32_t entries = std::max(std::bit_ceil(tree.stack_entries), 128U);
    uint32_t private_bytes = is_local ? 0 : entries * entry_bytes;
    // Each ray of a CPU's batch has a stack and some state, and a packet has a stack of its own.
    if (is_cpu(device) && step.rays_per_item > 1)
        private_bytes = step.rays_per_item * (private_bytes + (beams ? 768 : 576)) + (beams ? 8 * entries : 0);
    Defines macros = Defines()
                         .with("STACK_ENTRIES", static_cast<int>(entries))
                         .with("PRIVATE_BYTES", static_cast<int>(private_bytes))
                         .with("LOCAL_STACK", is_local)
                         .with("NODE_WIDTH", static_cast<int>(tree.width))
                         .with("STACK_CULLING", culls)
                         .with("REFILLS", refills)
                         .with("STEALS", steals)
                         .with("BEAMS", beams)
                         .with("RAYS_PER_ITEM", static_cast<int>(step.rays_per_item));
    if (has_warps(device)) macros = macros.with("MAX_REGISTERS", max_registers(step, workload));
    if (!uses_subgroups(step.method, device)) return macros;
    macros = macros.with("HAS_SUBGROUPS", subgroup_multiple(device) == MAX_SUBGROUP_LANES);
    // Sorting would break up rays that are coherent already, and among instances it gains less than it costs.
    if (refills)
        return macros.with("SORTS_RAYS",
                           workload.coherence == Coherence::none && !is_any_hit(workload) && !workload.has_instances);
    work.local = {beams ? "the beam" : "stolen work", subgroup_words(step.method, workload.has_instances, device), 4};
    macros = macros.with("SUBGROUP_WORDS", static_cast<int>(work.local.entries));
    return beams ? macros.with("COMMON_ORIGIN", workload.coherence == Coherence::fans) : macros;
}

}  // namespace gnomon
