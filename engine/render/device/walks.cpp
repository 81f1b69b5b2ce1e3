#include "engine/render/device/walks.h"

#include <algorithm>
#include <bit>
#include <numbers>

namespace gnomon {
namespace {

bool is_among(const Pass& pass, std::initializer_list<const Pass*> passes) {
    return std::find(passes.begin(), passes.end(), &pass) != passes.end();
}

bool is_cpu(const Device& device) {
    return device.kind == DeviceKind::cpu;
}

/// Where rays meet this many nodes, some take many times as long as their neighbours.
bool is_tangled(const TreeShape& tree) {
    return tree.cost > (tree.width == 4 ? 50 : 30);
}

bool is_any_hit(const WalkCase& of) {
    return of.defines.value_of("ANY_HIT") != 0 ||
           is_among(of.pass, {&pass::shadows, &pass::connect_paths, &pass::shares, &pass::sensors,
                              &pass::connect_through_glass});
}

bool suits(Walk walk, Size group, Stack stack, const Device& device) {
    if (walk == Walk::refilling) return group.width % TEAM_LANES == 0;
    if (walk != Walk::beam) return true;
    const bool is_whole = has_warp_reductions(device) ? group.area() % TEAM_LANES == 0 : group.area() == TEAM_LANES;
    return stack == Stack::private_memory && (is_cpu(device) || is_whole);
}

/// A beam that is too wide hands over late, and then its lanes trace their rays one after another. For shadow rays
/// that outweighs the gain, unless the launch is long.
bool pays_as_beam(const WalkCase& of) {
    constexpr uint64_t long_launch_for_a_unit = 1U << 14U;
    if (of.coherence == Coherence::none) return false;
    if (is_cpu(of.device)) return true;
    // The form in plain OpenCL is left to the tuner.
    if (!has_warp_reductions(of.device)) return false;
    return !is_any_hit(of) ||
           (!of.pass.per_pixel && of.items.area() >= long_launch_for_a_unit * of.device.compute_units);
}

Coherence coherence_of_run(std::span<const shared::RayRecord> run, float near) {
    const auto heading = [](const shared::RayRecord& ray) { return glm::normalize(vec3(ray.direction)); };
    constexpr float widest_angle = 0.05F;
    float spread = 0;
    for (const shared::RayRecord& ray : run) {
        if (!(glm::distance(heading(ray), heading(run.front())) < widest_angle)) return Coherence::none;
        spread = std::max(spread, glm::distance(vec3(ray.origin), vec3(run.front().origin)));
    }
    return spread == 0 ? Coherence::fans : spread < near ? Coherence::bundles : Coherence::none;
}

}  // namespace

Coherence coherence_of(std::span<const shared::RayRecord> rays, double scene_size) {
    constexpr size_t run_length = TEAM_LANES;
    constexpr size_t looked_at = 256;
    const size_t runs = rays.size() / run_length;
    if (runs < looked_at) return Coherence::none;
    std::array<size_t, 3> counts{};
    for (size_t i = 0; i < looked_at; ++i) {
        // By the golden section, which falls in step with no pattern in the list.
        const auto run =
            static_cast<size_t>(std::fmod(static_cast<double>(i) * std::numbers::phi, 1) * static_cast<double>(runs));
        ++counts.at(static_cast<size_t>(
            coherence_of_run(rays.subspan(run * run_length, run_length), static_cast<float>(scene_size / 50))));
    }
    const auto [none, bundles, fans] = counts;
    return none > looked_at / 4 ? Coherence::none : fans > 8 * bundles ? Coherence::fans : Coherence::bundles;
}

bool WalkCase::allows(Walk walk) const {
    switch (walk) {
        case Walk::plain: break;
        // A shadow ray ends at its first hit, so it has nothing to cull by.
        case Walk::culling: return !is_any_hit(*this);
        case Walk::refilling:
            return has_warps(device) && is_among(pass, {&pass::rays, &pass::extend_paths, &pass::connect_paths});
        case Walk::beam:
            return !has_instances && defines.value_of("COUNT_STEPS") == 0 &&
                   (is_among(pass, {&pass::rays, &pass::primary, &pass::trace_from_eye}) ||
                    (&pass == &pass::shadows && defines.value_of("ONE_LIGHT") != 0));
    }
    return true;
}

Walk WalkCase::best() const {
    if (allows(Walk::beam) && pays_as_beam(*this)) return Walk::beam;
    // Among instances, refilling costs coherent rays more than it gives the others, and culling gains nothing.
    const Walk walk = is_cpu(device)     ? Walk::culling
                      : has_instances    ? Walk::plain
                      : is_tangled(tree) ? Walk::refilling
                                         : Walk::culling;
    return allows(walk) ? walk : Walk::plain;
}

Size WalkCase::group_for(Walk walk) const {
    // Square tiles keep a group's rays together.
    if (walk != Walk::beam || is_cpu(device)) return pass.per_pixel ? Size{8, 8} : Size{128, 1};
    const uint32_t lanes = has_warp_reductions(device) ? (pass.per_pixel ? 2 : 4) * TEAM_LANES : TEAM_LANES;
    return pass.per_pixel ? Size{8, lanes / 8} : Size{lanes, 1};
}

Defines WalkCase::apply(const KernelChoice& choice, Step& step) const {
    Work& work = step.work;
    step.stack = choice.stack.value();
    step.walk = choice.walk.value();
    if (!allows(step.walk) || !suits(step.walk, work.group, step.stack, device)) step.walk = Walk::plain;

    const bool beams = step.walk == Walk::beam;
    if (step.walk == Walk::refilling) step.rays_per_item = 4;
    // In a frame, cut-outs make the slowest team slower still.
    if (beams) step.rays_per_item = is_cpu(device) ? PACKET_RAYS : &pass == &pass::rays ? 2 : 1;
    work.weight = step.rays_per_item;
    work.items = pass.per_pixel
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
