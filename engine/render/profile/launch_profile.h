// What was measured of one pass of a frame. It is plain data, which the interface may read.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/compute/plan.h"

namespace gnomon {

/// When and where one work-group ran.
struct GroupTime {
    uint32_t x = 0;  ///< of its first work-item, in the whole picture or queue
    uint32_t y = 0;
    uint32_t unit = 0;  ///< its compute unit, which on a CPU is a thread
    float start = 0;
    float end = 0;
    float inside = 1;   ///< the share of its work-items that are not padding
    uint32_t slot = 0;  ///< tells apart the groups that its unit runs at once
    bool is_in_tail = false;

    float duration() const { return end - start; }
};

/// One launch of the kernel. A pass may be cut into several, and a wavefront pass runs once a bounce.
struct LaunchSpan {
    size_t first_group = 0;
    size_t group_count = 0;
    float start = 0;
    float end = 0;
    /// From here on, the launch runs at most half as many work-groups at once as it could.
    float tail_start = 0;
    float lost_to_tail = 0;  ///< how much sooner it would end if the tail's work were spread over the device
};

/// Times are in milliseconds, with the launches laid end to end. Without a clock they are in steps: each group lasts as
/// long as its steps say, and starts when a place on the device would be free.
struct LaunchProfile {
    std::string kernel;
    Size picture;
    Size group;
    uint32_t pixel_side = 1;  ///< see `PassReport`
    bool per_pixel = true;
    bool has_clock = false;
    std::string failure;  ///< why some or all of the rest could not be measured

    std::vector<GroupTime> groups;  ///< in the order of their launches, and row by row in each
    std::vector<LaunchSpan> launches;
    uint32_t units = 0;
    uint32_t slots = 0;    ///< the most work-groups that one unit runs at once
    double launch_ms = 0;  ///< the driver's time for the same launches
    /// Whether the groups took much longer than each did at its fastest, as when other programs share the device.
    bool was_interrupted = false;

    /// The share of a sub-group's lanes that take part in the average instruction. A CPU has none.
    std::optional<double> active_lanes;
    bool counts_instructions = false;  ///< if false, `active_lanes` is estimated from the steps
    /// The same share if only padding and part-filled sub-groups left lanes idle.
    double filled_lanes = 1;

    /// How often each work-item of a pass over pixels went round a loop, row by row. Empty if that was not counted.
    std::vector<uint32_t> steps;

    float span() const { return launches.empty() ? 0 : launches.back().end; }
    /// The work-items that cover the picture.
    Size items() const {
        return {(picture.width + pixel_side - 1) / pixel_side, (picture.height + pixel_side - 1) / pixel_side};
    }
    std::span<const GroupTime> groups_of(const LaunchSpan& launch) const {
        return std::span(groups).subspan(launch.first_group, launch.group_count);
    }
    /// The part of the picture that a group of a pass over pixels draws.
    Tile pixels_of(const GroupTime& time) const;
    /// The share by which the mean steps of a group's work-items fall short of their maximum. It needs `steps`.
    float imbalance_of(const GroupTime& time) const;

    /// Appends a launch, whose times may start anywhere. It gives each group its slot, and finds the tail. `room` is
    /// how many groups the device holds at once. If that is 0, it is taken to be the most that ran at once.
    void add_launch(std::span<const GroupTime> times, size_t room = 0);
};

}  // namespace gnomon
