#include "engine/render/profile/launch_profile.h"

#include <algorithm>
#include <numeric>

namespace gnomon {
namespace {

/// Gives each group the lowest slot of its unit that is free when it starts.
void assign_slots(std::span<GroupTime> times, LaunchProfile& profile) {
    std::vector<uint32_t> order(times.size());
    std::iota(order.begin(), order.end(), 0U);
    std::stable_sort(order.begin(), order.end(),
                     [&](uint32_t a, uint32_t b) { return times[a].start < times[b].start; });
    std::vector<std::vector<float>> busy_until;
    for (const uint32_t index : order) {
        GroupTime& time = times[index];
        if (time.unit >= busy_until.size()) busy_until.resize(time.unit + 1);
        std::vector<float>& slots = busy_until[time.unit];
        size_t slot = 0;
        while (slot < slots.size() && slots[slot] > time.start) ++slot;
        if (slot == slots.size()) slots.emplace_back();
        slots[slot] = time.end;
        time.slot = static_cast<uint32_t>(slot);
        profile.slots = std::max(profile.slots, time.slot + 1);
    }
    profile.units = std::max(profile.units, static_cast<uint32_t>(busy_until.size()));
}

void find_tail(std::span<GroupTime> times, size_t room, LaunchSpan& launch) {
    std::vector<std::pair<float, int>> changes;
    changes.reserve(2 * times.size());
    for (const GroupTime& time : times) changes.insert(changes.end(), {{time.start, 1}, {time.end, -1}});
    std::stable_sort(changes.begin(), changes.end());
    int running = 0;
    int peak = static_cast<int>(std::clamp<size_t>(room, 1, times.size()));
    launch.tail_start = launch.start;
    for (const auto& [moment, change] : changes) {
        // Brief groups may never fill the room, but while more are being started there is no tail.
        if (2 * running > peak || (room > 0 && change > 0)) launch.tail_start = moment;
        running += change;
        peak = std::max(peak, running);
    }
    double work = 0;
    const float middle = (launch.tail_start + launch.end) / 2;
    for (GroupTime& time : times) {
        work += std::max(time.end - std::max(time.start, launch.tail_start), 0.0F);
        time.is_in_tail = time.end > middle;
    }
    launch.lost_to_tail = std::max(launch.end - launch.tail_start - static_cast<float>(work / peak), 0.0F);
}

}  // namespace

Tile LaunchProfile::pixels_of(const GroupTime& time) const {
    const uint32_t x = std::min(time.x * pixel_side, picture.width);
    const uint32_t y = std::min(time.y * pixel_side, picture.height);
    return {x,
            y,
            {std::min(group.width * pixel_side, picture.width - x),
             std::min(group.height * pixel_side, picture.height - y)}};
}

float LaunchProfile::imbalance_of(const GroupTime& time) const {
    const Size all = items();
    double sum = 0;
    double count = 0;
    uint32_t longest = 0;
    for (uint32_t y = time.y; y < std::min(time.y + group.height, all.height); ++y) {
        for (uint32_t x = time.x; x < std::min(time.x + group.width, all.width); ++x) {
            const uint32_t own = steps[size_t{y} * all.width + x];
            sum += own;
            ++count;
            longest = std::max(longest, own);
        }
    }
    return longest > 0 ? static_cast<float>(1 - sum / count / longest) : 0;
}

void LaunchProfile::add_launch(std::span<const GroupTime> times, size_t room) {
    if (times.empty()) return;
    LaunchSpan launch{groups.size(), times.size(), span(), span()};
    groups.insert(groups.end(), times.begin(), times.end());
    const std::span<GroupTime> added = std::span(groups).last(times.size());
    float first = times.front().start;
    for (const GroupTime& time : times) first = std::min(first, time.start);
    for (GroupTime& time : added) {
        time.start = time.start - first + launch.start;
        time.end = time.end - first + launch.start;
        launch.end = std::max(launch.end, time.end);
    }
    assign_slots(added, *this);
    find_tail(added, room, launch);
    launches.push_back(launch);
}

}  // namespace gnomon
