#include "engine/compute/occupancy.h"

#include <algorithm>
#include <charconv>

namespace gnomon {
namespace {

constexpr uint32_t warp_lanes = 32;

struct Generation {
    uint32_t capability;
    UnitCapacity unit;
};

// NVIDIA's limits for each compute capability. Gnomon has run only on 9.0.
constexpr uint32_t kib = 1024;
constexpr std::array<Generation, 14> generations{{
    {50, {2048, 32, 64 * kib}},
    {52, {2048, 32, 96 * kib}},
    {53, {2048, 32, 64 * kib}},
    {60, {2048, 32, 64 * kib}},
    {61, {2048, 32, 96 * kib}},
    {70, {2048, 32, 96 * kib}},
    {75, {1024, 16, 64 * kib}},
    {80, {2048, 32, 164 * kib, kib}},
    {86, {1536, 16, 100 * kib, kib}},
    {87, {1536, 16, 164 * kib, kib}},
    {89, {1536, 24, 100 * kib, kib}},
    {90, {2048, 32, 228 * kib, kib}},
    {100, {2048, 32, 228 * kib, kib}},
    {120, {1536, 24, 100 * kib, kib}},
}};

}  // namespace

std::optional<UnitCapacity> unit_capacity_of(const Device& device) {
    for (const Generation& each : generations) {
        if (each.capability == device.nvidia_capability) return each.unit;
    }
    return std::nullopt;
}

std::optional<uint32_t> registers_in_log(std::string_view log, std::string_view kernel) {
    constexpr std::string_view used = "Used ";
    const size_t at = log.find(used, log.find(fmt::format("entry function '{}'", kernel)));
    uint32_t count = 0;
    if (at != std::string_view::npos) std::from_chars(log.data() + at + used.size(), log.data() + log.size(), count);
    return count > 0 ? std::optional(count) : std::nullopt;
}

// Registers are handed out in multiples of eight, and up to 32 never limit the occupancy.
uint32_t registers_at_same_occupancy(uint32_t registers) {
    return std::clamp((registers + 7) / 8 * 8, 32U, 255U);
}

std::optional<Occupancy> occupancy_of(const Limits& limits, size_t group_items, uint64_t local_bytes) {
    if (!limits.unit || !limits.registers || group_items == 0) return std::nullopt;
    const UnitCapacity& unit = *limits.unit;
    // Each of a unit's four warp schedulers has 512 registers for a lane.
    const uint64_t warps_by_registers = uint64_t{4} * (512 / registers_at_same_occupancy(*limits.registers));
    const uint64_t warps = (group_items + warp_lanes - 1) / warp_lanes;
    const std::array<std::pair<uint64_t, std::string_view>, 4> bounds{{
        {unit.items / warp_lanes / warps, "items"},
        {unit.groups, "groups"},
        {warps_by_registers / warps, "registers"},
        {unit.local_bytes / std::max<uint64_t>(local_bytes + unit.local_bytes_of_a_group, 1), "local memory"},
    }};
    const auto& [groups, by] =
        *std::min_element(bounds.begin(), bounds.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    return Occupancy{static_cast<uint32_t>(groups), static_cast<double>(groups * warps * warp_lanes) / unit.items, by};
}

}  // namespace gnomon
