#include "engine/render/profile/profiler.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <queue>

#include "engine/compute/errors.h"
#include "engine/compute/occupancy.h"
#include "engine/render/profile/device_clock.h"
#include "engine/render/profile/instrumented_source.h"
#include "engine/render/profile/reasons.h"

namespace gnomon {
namespace {

/// The words of a work-group's record of times or lanes: see kernels/profile/hooks.h.
constexpr size_t group_words = 4;
/// What a work-item does outside its loops is taken to cost as much as this many steps.
constexpr double fixed_steps = 4;

template <Recording What>
std::string with_hooks(const KernelSources& sources, std::string_view source) {
    return instrumented_source(sources.expand("hooks.h"), source, What);
}

constexpr std::array<SourceRewrite, 3> rewrites{
    {{with_hooks<Recording::times>}, {with_hooks<Recording::lanes>}, {with_hooks<Recording::steps>}}};

/// What one launch recorded.
struct RecordedLaunch {
    Tile tile;  ///< its work-items, in the whole picture or queue
    Size end;   ///< work-items from here on are padding
    Size group;
    uint32_t layers = 1;
    double ms = 0;
    std::vector<uint32_t> words;

    size_t group_count() const { return tile.size.area() / group.area(); }
    size_t group_items() const { return group.area() * layers; }
    bool is_inside(const GroupTime& place, size_t item) const {
        return place.x + item % group.width < end.width && place.y + item / group.width % group.height < end.height;
    }
    /// A group, as yet without its times.
    GroupTime place_of(size_t index) const {
        const size_t across = tile.size.width / group.width;
        const uint32_t x = tile.x + static_cast<uint32_t>(index % across) * group.width;
        const uint32_t y = tile.y + static_cast<uint32_t>(index / across) * group.height;
        const Size inside{std::min(group.width, end.width - std::min(x, end.width)),
                          std::min(group.height, end.height - std::min(y, end.height))};
        return {.x = x, .y = y, .inside = static_cast<float>(inside.area()) / static_cast<float>(group.area())};
    }
};

/// Puts one variant in the place of a pass's kernel, and collects its records.
class Recorder : public LaunchObserver {
public:
    Recorder(Compute& compute, const LaunchProfile& profile, Recording recording)
        : compute_(compute), profile_(profile), recording_(recording) {}

    std::vector<RecordedLaunch> record(const std::function<void()>& draw) {
        restart();
        const Launcher::Observation observation(compute_.launcher, *this);
        draw();
        return std::move(launches_);
    }

private:
    Kernel* variant_of(Kernel& kernel) override {
        if (kernel.name != profile_.kernel) return nullptr;
        Kernel& variant = compute_.kernels.variant_of(kernel, rewrites.at(static_cast<size_t>(recording_)));
        if (variant.parameter_count != kernel.parameter_count + 1) throw BuildError("a macro hides its head");
        // The variant's work is then cut into the same launches as the kernel's.
        if (!std::exchange(is_paced_, true)) variant.pace = kernel.pace;
        return &variant;
    }

    const Memory& records_for(const Work& work, const Tile& tile) override {
        const Size all = profile_.items();
        // A pass over a large picture comes in bands, from the top.
        if (profile_.per_pixel && tile.x == 0 && tile.y == 0) {
            row_ = next_row_;
            next_row_ = row_ + work.items.height < all.height ? row_ + work.items.height : 0;
        }
        const Size end =
            profile_.per_pixel ? Size{all.width, std::min(row_ + work.items.height, all.height)} : work.items;
        RecordedLaunch& launch =
            launches_.emplace_back(RecordedLaunch{{tile.x, row_ + tile.y, tile.size}, end, work.group, work.layers});
        launch.words.resize(launch.group_count() *
                            (recording_ == Recording::steps ? launch.group_items() : group_words));
        records_.reserve(compute_.context, launch.words.size(), "the profile");
        records_.fill(0);
        return records_;
    }

    void finished(double ms) override {
        launches_.back().ms = ms;
        records_.read(launches_.back().words);
    }

    void restart() override {
        launches_.clear();
        row_ = next_row_ = 0;
    }

    Compute& compute_;
    const LaunchProfile& profile_;
    Recording recording_;
    bool is_paced_ = false;
    uint32_t row_ = 0;
    uint32_t next_row_ = 0;
    Buffer<uint32_t> records_;
    std::vector<RecordedLaunch> launches_;
};

double driver_ms(const std::vector<RecordedLaunch>& launches) {
    double ms = 0;
    for (const RecordedLaunch& launch : launches) ms += launch.ms;
    return ms;
}

std::vector<uint32_t> group_ticks(const std::vector<RecordedLaunch>& launches) {
    std::vector<uint32_t> ticks;
    for (const RecordedLaunch& launch : launches) {
        for (size_t i = 0; i < launch.words.size(); i += group_words)
            ticks.push_back(launch.words[i + 1] - launch.words[i]);
    }
    return ticks;
}

void add_times(const std::vector<RecordedLaunch>& launches, double ms_per_tick, size_t room, LaunchProfile& profile) {
    std::map<uint32_t, uint32_t> units;
    for (const RecordedLaunch& launch : launches) {
        for (size_t i = 2; i < launch.words.size(); i += group_words) units.try_emplace(launch.words[i]);
    }
    uint32_t count = 0;
    for (auto& unit : units) unit.second = count++;
    for (const RecordedLaunch& launch : launches) {
        const auto ms_at = [&](uint32_t ticks) {
            return static_cast<float>(static_cast<int32_t>(ticks - launch.words[0]) * ms_per_tick);
        };
        std::vector<GroupTime> times;
        for (size_t i = 0; i < launch.group_count(); ++i) {
            const uint32_t* words = &launch.words[i * group_words];
            GroupTime& time = times.emplace_back(launch.place_of(i));
            time.start = ms_at(words[0]);
            time.end = words[1] == 0 ? time.start : std::max(ms_at(words[1]), time.start);
            time.unit = units.at(words[2]);
        }
        profile.add_launch(times, room);
    }
}

/// Without a clock: starts the groups in order, each in the place that is free first.
void add_schedule(const RecordedLaunch& launch, const Device& device, LaunchProfile& profile) {
    const bool is_cpu = device.kind == DeviceKind::cpu;
    constexpr size_t usual_unit_items = 1024;
    const size_t slots = is_cpu ? 1 : usual_unit_items / launch.group_items();
    const uint32_t units = std::max(device.compute_units, 1U);
    using Place = std::pair<float, uint32_t>;
    std::priority_queue<Place, std::vector<Place>, std::greater<>> places;
    for (uint32_t i = 0; i < units * std::max<size_t>(slots, 1); ++i) places.emplace(0.0F, i);

    std::vector<GroupTime> times;
    for (size_t i = 0; i < launch.group_count(); ++i) {
        double cost = 0;
        for (size_t item = 0; item < launch.group_items(); ++item) {
            const double own = fixed_steps + launch.words[i * launch.group_items() + item];
            cost = is_cpu ? cost + own : std::max(cost, own);
        }
        const auto [start, place] = places.top();
        GroupTime& time = times.emplace_back(launch.place_of(i));
        time.start = start;
        time.end = start + static_cast<float>(cost);
        time.unit = place % units;
        places.pop();
        places.emplace(time.end, place);
    }
    profile.add_launch(times, places.size());
}

void add_steps(const RecordedLaunch& launch, LaunchProfile& profile) {
    const Size all = profile.items();
    profile.steps.resize(all.area());
    for (size_t i = 0; i < launch.group_count(); ++i) {
        const GroupTime place = launch.place_of(i);
        const uint32_t* steps = &launch.words[i * launch.group_items()];
        for (uint32_t row = 0; row < launch.group.height * launch.layers; ++row, steps += launch.group.width) {
            const uint32_t y = place.y + row % launch.group.height;
            for (uint32_t x = place.x; y < all.height && x < std::min(place.x + launch.group.width, all.width); ++x)
                profile.steps[size_t{y} * all.width + x] += steps[x - place.x];
        }
    }
}

/// The share of the lanes that hold a real work-item, in those of a group's sub-groups that hold any.
double filled_share(const RecordedLaunch& launch, const GroupTime& place, uint32_t lanes) {
    size_t real = 0;
    size_t all = 0;
    for (size_t first = 0; first < launch.group_items(); first += lanes) {
        const size_t end = std::min(first + lanes, launch.group_items());
        size_t own = place.inside == 1 ? end - first : 0;
        for (size_t item = first; place.inside < 1 && item < end; ++item) own += launch.is_inside(place, item) ? 1 : 0;
        real += own;
        all += own > 0 ? lanes : 0;
    }
    return all > 0 ? static_cast<double>(real) / static_cast<double>(all) : 1;
}

/// What a group's sub-groups issued, and what their lanes executed of it.
struct LaneWork {
    double issued = 0;
    double executed = 0;
};

LaneWork counted_work(const RecordedLaunch& launch, size_t group) {
    const uint32_t* words = &launch.words[group * group_words];
    return {words[0] + 0x1p32 * words[1], words[2] + 0x1p32 * words[3]};
}

/// A sub-group takes as many steps as its slowest lane.
LaneWork work_by_steps(const RecordedLaunch& launch, size_t group, uint32_t lanes) {
    const GroupTime place = launch.place_of(group);
    LaneWork work;
    for (size_t first = 0; first < launch.group_items(); first += lanes) {
        double longest = 0;
        for (size_t item = first; item < std::min(first + lanes, launch.group_items()); ++item) {
            if (place.inside < 1 && !launch.is_inside(place, item)) continue;
            const double own = fixed_steps + launch.words[group * launch.group_items() + item];
            longest = std::max(longest, own);
            work.executed += own;
        }
        work.issued += longest;
    }
    return work;
}

void add_lanes(const std::vector<RecordedLaunch>& launches, uint32_t lanes, LaunchProfile& profile) {
    LaneWork all;
    double filled = 0;
    for (const RecordedLaunch& launch : launches) {
        for (size_t i = 0; i < launch.group_count(); ++i) {
            const LaneWork work =
                profile.counts_instructions ? counted_work(launch, i) : work_by_steps(launch, i, lanes);
            all.issued += work.issued;
            all.executed += work.executed;
            filled += work.issued * filled_share(launch, launch.place_of(i), lanes);
        }
    }
    if (all.issued == 0) return;
    profile.active_lanes = all.executed / all.issued / lanes;
    profile.filled_lanes = filled / all.issued;
}

void time_groups(Compute& compute, const std::function<void()>& draw, uint32_t runs, size_t room,
                 LaunchProfile& profile) {
    DeviceClock clock(compute);
    profile.has_clock = clock.exists();
    if (!profile.has_clock) return;
    Recorder recorder(compute, profile, Recording::times);
    std::vector<RecordedLaunch> fastest = recorder.record(draw);
    std::vector<uint32_t> shortest = group_ticks(fastest);
    // A brief frame gets more tries at running undisturbed.
    constexpr double patience_ms = 300;
    const Stopwatch watch;
    for (uint32_t run = 1; !fastest.empty() && (run < runs || (profile.was_interrupted && watch.ms() < patience_ms));
         ++run) {
        std::vector<RecordedLaunch> next = recorder.record(draw);
        const std::vector<uint32_t> ticks = group_ticks(next);
        if (driver_ms(next) < driver_ms(fastest)) fastest = std::move(next);
        // Only on a CPU, and over pixels, does a group take the same time whenever it runs.
        if (compute.context.device().kind != DeviceKind::cpu || !profile.per_pixel || ticks.size() != shortest.size())
            continue;
        for (size_t i = 0; i < ticks.size(); ++i) shortest[i] = std::min(shortest[i], ticks[i]);
        const std::vector<uint32_t> kept = group_ticks(fastest);
        profile.was_interrupted = std::accumulate(kept.begin(), kept.end(), 0.0) >
                                  1.3 * std::accumulate(shortest.begin(), shortest.end(), 0.0);
    }
    profile.launch_ms = driver_ms(fastest);
    add_times(fastest, clock.ms_per_tick(), room, profile);
}

}  // namespace

LaunchProfile profile_pass(RenderDevice& device, const PassReport& pass, Size picture,
                           const std::function<void()>& draw, const ProfileOptions& options) {
    Compute& compute = device.compute();
    const Device& hardware = compute.context.device();
    LaunchProfile profile{pass.name, picture, pass.group, pass.pixel_side, pass.per_pixel};
    // The work-items of a pass that covers less, such as one that sums many rows in each, have no place in the picture.
    if (pass.plan.padded.width < profile.items().width || pass.plan.padded.height < profile.items().height)
        profile.per_pixel = false;
    const uint32_t lanes = sub_group_lanes(pass.limits, hardware);
    const std::optional<Occupancy> fit = occupancy_of(pass.limits, pass.group.area(), pass.plan.local_bytes);
    if (fit) {
        profile.units = hardware.compute_units;
        profile.slots = fit->groups;
    }
    try {
        time_groups(compute, draw, options.runs, size_t{profile.units} * profile.slots, profile);
        profile.counts_instructions = has_warps(hardware);
        if (profile.counts_instructions)
            add_lanes(Recorder(compute, profile, Recording::lanes).record(draw), lanes, profile);

        const bool estimates_lanes = lanes > 1 && !profile.counts_instructions;
        const bool maps_steps = options.counts_steps && profile.per_pixel;
        if (profile.has_clock && !estimates_lanes && !maps_steps) return profile;
        const std::vector<RecordedLaunch> launches = Recorder(compute, profile, Recording::steps).record(draw);
        if (estimates_lanes) add_lanes(launches, lanes, profile);
        for (const RecordedLaunch& launch : launches) {
            if (!profile.has_clock) add_schedule(launch, hardware, profile);
            if (maps_steps) add_steps(launch, profile);
        }
    } catch (const BuildError& error) {
        profile.failure = fmt::format("{} cannot take the profiler's hooks: {}", pass.name, error.what());
    } catch (const RefusedLaunch& error) {
        profile.failure = fmt::format("With the profiler's hooks, {}", error.what());
    }
    return profile;
}

}  // namespace gnomon
