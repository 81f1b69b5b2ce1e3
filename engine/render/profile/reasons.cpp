#include "engine/render/profile/reasons.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/compute/occupancy.h"
#include "engine/support/stopwatch.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

/// A reason that costs less is not worth naming.
constexpr double min_share = 0.05;

struct KindNames {
    std::string_view name;
    std::string_view title;
};

constexpr std::array<KindNames, 8> kind_names{{
    {"none", "Nothing wrong"},
    {"padding", "Padding"},
    {"partial-sub-group", "Part-filled sub-group"},
    {"occupancy", "Low occupancy"},
    {"divergence", "Lanes that wait"},
    {"tail", "A tail"},
    {"few-groups", "Too few groups"},
    {"small-groups", "Tiny groups"},
}};

struct LaunchFacts {
    const PassReport& pass;
    const Device& device;
    const LaunchProfile* profile;
    uint32_t lanes;
    std::optional<Occupancy> occupancy;

    size_t items() const { return pass.group.area(); }
    bool is_timed() const { return profile != nullptr && profile->has_clock; }
};

std::string percent(double share) {
    return fmt::format("{:.0f}%", 100 * share);
}

std::string counted(size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// A compute unit's speed against that at full occupancy. The first sub-groups hide most of each other's waiting, and
/// later ones add little. The curve is a rule of thumb: it halves the speed at an occupancy of a twelfth.
double speed_at(double occupancy) {
    constexpr double knee = 0.1;
    return (1 + knee) * occupancy / (occupancy + knee);
}

/// Padding that returns at once costs less than its count says. This is the time by which the groups on the edge exceed
/// what their real work-items would take in a whole group.
double timed_padding_share(const LaunchProfile& profile) {
    double all = 0;
    double whole = 0;
    double whole_count = 0;
    double edge_inside = 0;
    double at_most = 0;
    for (const GroupTime& time : profile.groups) {
        all += time.duration();
        at_most += time.duration() * (1 - time.inside);
        whole += time.inside == 1 ? time.duration() : 0;
        whole_count += time.inside == 1 ? 1 : 0;
        edge_inside += time.inside == 1 ? 0 : time.inside;
    }
    const double excess = whole_count > 0 ? all - whole - edge_inside * whole / whole_count : at_most;
    return all > 0 ? std::clamp(excess, 0.0, at_most) / all : 0;
}

Reason padding_reason(const LaunchFacts& launch) {
    const PassReport& pass = launch.pass;
    const double idle = pass.plan.idle_fraction;
    const double share = launch.is_timed() ? timed_padding_share(*launch.profile) : idle;
    // Much padding is named even where it is cheap, since its work-items are plain to see.
    constexpr double much = 0.25;
    if (share < min_share && idle < much) return {};
    return {ReasonKind::padding, share,
            fmt::format("{} of the work-items lie outside the {}, because the launch is padded to whole groups of "
                        "{}×{}. Use a smaller group, or one whose sides divide the {}'s.",
                        percent(idle), pass.per_pixel ? "picture" : "queue", pass.group.width, pass.group.height,
                        pass.per_pixel ? "picture" : "queue")};
}

Reason partial_sub_group_reason(const LaunchFacts& launch) {
    const size_t lanes = (launch.items() + launch.lanes - 1) / launch.lanes * launch.lanes;
    const double idle = 1 - static_cast<double>(launch.items()) / static_cast<double>(lanes);
    return {ReasonKind::partial_sub_group, idle,
            fmt::format("The device runs {0} work-items at a time, so a group of {1} takes {2} lanes and leaves {3} of "
                        "them empty. Use a multiple of {0} items.",
                        launch.lanes, launch.items(), lanes, percent(idle))};
}

Reason occupancy_reason(const LaunchFacts& launch) {
    if (!launch.occupancy) return {};
    const Occupancy& fit = *launch.occupancy;
    std::string cause = "a group cannot be split between units";
    std::string_view cure = "Use smaller groups";
    if (fit.limited_by == "registers") {
        cause = fmt::format("each work-item takes {} registers", launch.pass.limits.registers.value_or(0));
        cure = launch.items() > 128 ? "Use smaller groups, or keep fewer values alive at once"
                                    : "Keep fewer values alive at once";
    } else if (fit.limited_by == "local memory") {
        cause = fmt::format("each group takes {} of local memory", bytes_text(launch.pass.plan.local_bytes));
        cure = launch.pass.stack == Stack::local_memory ? "Use the private stack"
                                                        : "Use less local memory for each work-item";
    } else if (fit.limited_by == "groups") {
        cause = "it has no room for more groups, however small";
        cure = "Use larger groups";
    }
    return {ReasonKind::occupancy, 1 - speed_at(fit.fraction),
            fmt::format("A compute unit holds {} at once and is only {} full, because {}. That leaves it little else "
                        "to run while some wait for memory. {}.",
                        counted(fit.groups, "group"), percent(fit.fraction), cause, cure)};
}

Reason divergence_reason(const LaunchFacts& launch) {
    if (launch.profile == nullptr || !launch.profile->active_lanes) return {};
    const LaunchProfile& profile = *launch.profile;
    const double active = *profile.active_lanes;
    const bool is_oblong = profile.per_pixel && (profile.group.width >= launch.lanes || profile.group.width <= 2);
    const std::string_view cure = is_oblong ? "Try a squarer group, whose pixels have more alike work"
                                            : "Give neighbouring work-items alike work";
    return {ReasonKind::divergence, 1 - active / profile.filled_lanes,
            fmt::format("{} {:.1f} of a sub-group's {} lanes are active. The others wait for a neighbour's longer {}, "
                        "or sit out a branch that it takes. {}.",
                        profile.counts_instructions ? "On average" : "Going by the steps,", active * launch.lanes,
                        launch.lanes, launch.pass.stack ? "ray" : "loop", cure)};
}

Reason tail_reason(const LaunchFacts& launch) {
    if (launch.profile == nullptr || launch.profile->span() <= 0) return {};
    const LaunchProfile& profile = *launch.profile;
    double length = 0;
    double lost = 0;
    for (const LaunchSpan& each : profile.launches) {
        length += each.end - each.tail_start;
        lost += each.lost_to_tail;
    }
    double all = 0;
    size_t count = 0;
    const GroupTime* slowest = nullptr;
    for (const GroupTime& time : profile.groups) {
        all += time.duration();
        count += time.is_in_tail ? 1 : 0;
        if (time.is_in_tail && (slowest == nullptr || time.duration() > slowest->duration())) slowest = &time;
    }
    if (slowest == nullptr) return {};
    const Tile pixels = profile.pixels_of(*slowest);
    const std::string place = profile.per_pixel ? fmt::format(", at pixel {}, {},", pixels.x + pixels.size.width / 2,
                                                              pixels.y + pixels.size.height / 2)
                                                : "";
    const double ratio = slowest->duration() * static_cast<double>(profile.groups.size()) / all;
    std::string_view cure = ratio > 2 ? "Shorten its longest loops, or share its work among more groups"
                                      : "Use smaller groups, or give each launch more work";
    if (profile.was_interrupted) cure = "Other programs interrupted the groups, so measure again when they rest";
    return {ReasonKind::tail, lost / profile.span(),
            fmt::format("For {} of the {}, half of the device or more is idle and waits for the last {} of {}. The "
                        "slowest{} takes {} times as long as the average. {}.",
                        percent(length / profile.span()), profile.has_clock ? "time" : "steps", count,
                        counted(profile.groups.size(), "group"), place, decimal_text(ratio, 2), cure)};
}

/// The share of the device's speed that a launch of so few groups leaves unused.
double unused_by(const LaunchFacts& launch, size_t groups) {
    const double each = static_cast<double>(groups) / std::max(launch.device.compute_units, 1U);
    const double busy = std::min(each, 1.0);
    const std::optional<Occupancy>& fit = launch.occupancy;
    if (!fit || each >= fit->groups) return 1 - busy;
    return 1 - busy * speed_at(fit->fraction * std::max(each, 1.0) / fit->groups) / speed_at(fit->fraction);
}

Reason few_groups_reason(const LaunchFacts& launch) {
    const size_t room = size_t{launch.device.compute_units} * (launch.occupancy ? launch.occupancy->groups : 1);
    size_t groups = launch.pass.plan.padded.area() / launch.items();
    double share = unused_by(launch, groups);
    std::string subject = "The launch has";
    if (const LaunchProfile* profile = launch.profile; profile != nullptr && profile->span() > 0) {
        share = 0;
        size_t small_launches = 0;
        groups = 0;
        for (const LaunchSpan& each : profile->launches) {
            if (each.group_count >= room) continue;
            // The tail has its own reason.
            share +=
                unused_by(launch, each.group_count) * (each.end - each.start - each.lost_to_tail) / profile->span();
            groups = std::max(groups, each.group_count);
            ++small_launches;
        }
        if (profile->launches.size() > 1) {
            subject = fmt::format("{} of its {} launches {} at most", small_launches, profile->launches.size(),
                                  small_launches == 1 ? "has" : "have");
        }
    }
    const bool can_split = groups < launch.device.compute_units && launch.items() > launch.lanes;
    return {ReasonKind::few_groups, share,
            fmt::format("{} {}, and the device has room for {} at once. Use {}a larger picture.", subject,
                        counted(groups, "group"), room, can_split ? "smaller groups or " : "")};
}

/// The share of a CPU's time that passes between one group's end and the next one's start. It takes the median gap,
/// which leaves out the pauses in which other programs run.
double share_between_groups(const LaunchProfile& profile) {
    std::vector<double> gaps;
    double busy = 0;
    for (size_t i = 0; i < profile.groups.size(); ++i) {
        const GroupTime& time = profile.groups[i];
        busy += time.duration();
        if (i > 0 && time.unit == profile.groups[i - 1].unit) gaps.push_back(time.start - profile.groups[i - 1].end);
    }
    const double between = std::max(median(std::move(gaps)), 0.0) * static_cast<double>(profile.groups.size());
    return between > 0 ? between / (between + busy) : 0;
}

Reason small_groups_reason(const LaunchFacts& launch) {
    if (launch.device.kind != DeviceKind::cpu) return {};
    // Unmeasured, starting a group is taken to cost half as much as a pixel.
    const auto pixels = static_cast<double>(launch.items() * launch.pass.pixel_side * launch.pass.pixel_side);
    const double share = launch.is_timed() ? share_between_groups(*launch.profile) : 1 / (1 + 2 * pixels);
    return {
        ReasonKind::small_groups, share,
        fmt::format("The processor starts a new group after every {}, which {}. Use larger groups.",
                    launch.items() == 1 ? "work-item" : counted(launch.items(), "work-item"),
                    launch.is_timed() ? fmt::format("takes {} of its time", percent(share)) : "takes time of its own")};
}

}  // namespace

std::string_view name_of(ReasonKind kind) {
    return kind_names.at(static_cast<size_t>(kind)).name;
}

std::string_view title_of(ReasonKind kind) {
    return kind_names.at(static_cast<size_t>(kind)).title;
}

uint32_t sub_group_lanes(const Limits& limits, const Device& device) {
    return device.kind == DeviceKind::cpu ? 1 : static_cast<uint32_t>(std::max<size_t>(limits.preferred_multiple, 1));
}

std::vector<Reason> reasons_for(const PassReport& pass, const Device& device, const LaunchProfile* profile) {
    if (pass.plan.refusal || pass.group.area() == 0) return {};
    if (profile != nullptr && profile->groups.empty()) profile = nullptr;
    const LaunchFacts launch{pass, device, profile, sub_group_lanes(pass.limits, device),
                             occupancy_of(pass.limits, pass.group.area(), pass.plan.local_bytes)};
    std::vector<Reason> reasons{
        padding_reason(launch), partial_sub_group_reason(launch), occupancy_reason(launch),   divergence_reason(launch),
        tail_reason(launch),    few_groups_reason(launch),        small_groups_reason(launch)};
    std::erase_if(reasons,
                  [](const Reason& each) { return each.share < min_share && each.kind != ReasonKind::padding; });
    std::stable_sort(reasons.begin(), reasons.end(),
                     [](const Reason& a, const Reason& b) { return a.share > b.share; });
    if (!reasons.empty()) return reasons;
    return {{ReasonKind::none, 0,
             profile != nullptr ? "The launch keeps the device busy to its end, so its time is the kernel's own work."
                                : "The shape wastes nothing that can be counted without running it."}};
}

}  // namespace gnomon
