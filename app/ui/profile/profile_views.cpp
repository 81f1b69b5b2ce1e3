#include "app/ui/profile/profile_views.h"
#include "app/ui/kit/widgets.h"
#include "engine/support/text.h"

namespace gnomon {

uint32_t tail_ink() {
    return IM_COL32(tail_color.r, tail_color.g, tail_color.b, tail_color.a);
}

const LaunchProfile* shown_profile(const Ui& ui) {
    const std::shared_ptr<const ProfileResult>& result = ui.status.profile;
    return ui.workspace.profile.measures && result && !result->profile.groups.empty() ? &result->profile : nullptr;
}

std::string time_text(const LaunchProfile& profile, double time) {
    if (!profile.has_clock) return kit::count_text(static_cast<uint64_t>(time)) + " steps";
    return time < 1 ? decimal_text(1000 * time, time < 0.1 ? 2 : 3) + " µs" : decimal_text(time, 3) + " ms";
}

std::string group_text(const LaunchProfile& profile, const GroupTime& time) {
    const Tile pixels = profile.pixels_of(time);
    const std::string place = profile.per_pixel ? fmt::format("Group at {}, {}", pixels.x, pixels.y)
                                                : fmt::format("Group from item {}", time.x);
    return fmt::format("{}: {} on unit {}", place, time_text(profile, time.duration()), time.unit + 1);
}

}  // namespace gnomon
