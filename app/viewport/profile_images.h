// A profile as pictures. A launch may have millions of work-groups, which are too many to draw one by one in each
// frame.
#pragma once

#include <vector>

#include "engine/render/profile/launch_profile.h"
#include "engine/scene/math.h"

namespace gnomon {

enum class ProfileMap : uint8_t { none, time, steps, imbalance };

/// sRGB with alpha, row by row from the top.
using ColorRows = std::vector<glm::u8vec4>;

/// The colour of the groups that hold up a launch. It is not on the maps' ramp.
inline constexpr glm::u8vec4 tail_color{0x40, 0xE0, 0xFF, 0xFF};

struct MapImage {
    Size size;  ///< one pixel for each work-item
    ColorRows colors;
    double top = 0;  ///< the value at the end of the ramp
};

/// For a pass over pixels. The maps of steps and imbalance need the profile's steps.
MapImage map_image(const LaunchProfile& profile, ProfileMap map);

/// Time runs to the right, and each compute unit has a row, which its slots share.
struct TimelineImage {
    static constexpr uint32_t no_group = UINT32_MAX;

    Size size;
    ColorRows colors;
    /// For each pixel, the group that it shows: the longest of those that fall on it.
    std::vector<uint32_t> groups;
    /// For each column, the share of the device's slots that hold a group. Pixels fade with that share too.
    std::vector<float> busy;
};

TimelineImage timeline_image(const LaunchProfile& profile, Size size, bool marks_tail);
/// The pixels of a group's bar in a timeline of that size, which are never none.
Tile bar_of(const LaunchProfile& profile, const GroupTime& time, Size size);

}  // namespace gnomon
