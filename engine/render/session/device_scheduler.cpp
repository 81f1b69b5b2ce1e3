#include "engine/render/session/device_scheduler.h"

#include <algorithm>
#include <bit>
#include <mutex>
#include <thread>
#include <utility>

#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

void prepare_film(Renderer& renderer, const Assignment& assignment, Film& film) {
    film.reset(renderer.device().compute().context, assignment.picture, assignment.rows, assignment.layers);
}

void add_to(std::vector<vec4>& total, std::vector<vec4> more) {
    unstamp(more);
    total.resize(more.size(), vec4(0));
    for (size_t i = 0; i < more.size(); ++i) total[i] += more[i];
}

}  // namespace

/// The members work through a list together. What is lost with a device goes into the next round.
struct DeviceScheduler::Round {
    const Settings& settings;
    const Assignment& assignment;
    std::vector<uint32_t> samples;
    uint32_t done = 0;  ///< in earlier rounds too
    std::vector<Member*> members;
    size_t next = 0;
    std::mutex mutex;
    Stopwatch watch;
    std::optional<double> compiling_ms;  ///< once the first sample is done
};

DeviceScheduler::DeviceScheduler(std::span<Renderer* const> renderers) {
    for (Renderer* renderer : renderers) members_.push_back({renderer});
}

uint32_t DeviceScheduler::render(const Settings& settings, const Assignment& assignment, bool lead_only) {
    if (lead_only || working().size() == 1) return render_alone(first_working(), settings, assignment);
    Sums total;
    const Stopwatch watch;
    std::optional<double> compiling_ms;
    for (std::vector<uint32_t> left = assignment.samples; !left.empty();) {
        Round round{settings, assignment, std::exchange(left, {}), total.samples};
        round.watch = watch;
        round.compiling_ms = compiling_ms;
        for (Member& member : members_) {
            if (!member.failure) round.members.push_back(&member);
        }
        {
            std::vector<std::jthread> threads;
            for (Member* member : round.members)
                threads.emplace_back([member, &round] { work_among_others(*member, round); });
        }
        for (Member* member : round.members) {
            if (member->failure) {
                give_up(*member);
                left.insert(left.end(), member->taken.begin(), member->taken.end());
            } else if (!member->taken.empty()) {
                member->share += member->sums.samples;
                total.samples += member->sums.samples;
                for (size_t layer = 0; layer < total.layers().size(); ++layer)
                    add_to(*total.layers()[layer], std::move(*member->sums.layers()[layer]));
            }
        }
        compiling_ms = round.compiling_ms;
        // A device may have left the last samples to another that then failed, or slowed down.
        left.insert(left.end(), round.samples.begin() + static_cast<ptrdiff_t>(round.next), round.samples.end());
        std::sort(left.begin(), left.end());
    }
    for (std::vector<vec4>* layer : total.layers()) stamp(*layer, total.samples);
    prepare_film(lead(), assignment, film());
    if (total.samples > 0) write_sums(total, film());
    return total.samples;
}

uint32_t DeviceScheduler::render_alone(Member& member, const Settings& settings, const Assignment& assignment) {
    Round round{settings, assignment, assignment.samples, 0, {&member}};
    work(member, round);
    member.share += round.done;
    return round.done;
}

void DeviceScheduler::work(Member& member, Round& round) {
    Renderer& renderer = *member.renderer;
    member.taken.clear();
    prepare_film(renderer, round.assignment, member.film);
    Launcher& launcher = renderer.device().launcher();
    while (const uint32_t count = take(member, round)) {
        const auto before = static_cast<uint32_t>(member.taken.size() - count);
        const Sample sample{member.taken[before], round.assignment.centered, member.taken[before] - before};
        const double device_ms = launcher.total_ms();
        const Stopwatch watch;
        const bool has_new_tree = renderer.device().adopt_better_tree();
        launcher.run([&] { renderer.add_sample(round.settings, member.film, member.film.rows, sample, count); });
        const std::lock_guard lock(round.mutex);
        // The first sample on a tree also pays for compiling, which the device's own times leave out.
        if (before > 0 && !has_new_tree) member.ms_a_sample = watch.ms() / count;
        if (!round.compiling_ms || (has_new_tree && round.members.size() == 1))
            round.compiling_ms =
                round.compiling_ms.value_or(0) + std::max(watch.ms() - (launcher.total_ms() - device_ms), 0.0);
        if (!round.assignment.go_on(round.done += count, round.watch.ms() - *round.compiling_ms))
            round.samples.resize(round.next);
    }
}

void DeviceScheduler::work_among_others(Member& member, Round& round) {
    try {
        work(member, round);
        if (!member.taken.empty()) member.sums = read_sums(member.film, static_cast<uint32_t>(member.taken.size()));
    } catch (const std::exception&) {
        const std::lock_guard lock(round.mutex);
        member.failure = std::current_exception();
        round.done -= std::min(round.done, static_cast<uint32_t>(member.taken.size()));
    }
}

uint32_t DeviceScheduler::take(Member& member, Round& round) {
    const std::lock_guard lock(round.mutex);
    const size_t left = round.samples.size() - round.next;
    // A slow device stands back if a faster one would finish all the rest before it had done one more.
    const bool would_hold_up = std::any_of(round.members.begin(), round.members.end(), [&](const Member* other) {
        return !other->failure && other->ms_a_sample > 0 &&
               other->ms_a_sample * static_cast<double>(left + 1) < member.ms_a_sample;
    });
    if (left == 0 || would_hold_up) return 0;
    // A device that works alone takes a run of them, as long as a moment lasts.
    constexpr double moment_ms = 30;
    const double affordable = round.members.size() == 1 && member.ms_a_sample > 0 ? moment_ms / member.ms_a_sample : 1;
    const size_t most = std::min(left, std::bit_floor(static_cast<size_t>(std::clamp(affordable, 1.0, 64.0))));
    uint32_t count = 0;
    do {
        member.taken.push_back(round.samples[round.next++]);
    } while (++count < most && round.samples[round.next] == member.taken.back() + 1);
    return count;
}

void DeviceScheduler::give_up(const Member& member) {
    try {
        std::rethrow_exception(member.failure);
    } catch (const std::exception& error) {
        if (working().empty()) throw;
        const Device& device = member.renderer->device().compute().context.device();
        failures_.push_back(fmt::format("device {} ({}) failed, and the others took over: {}", device.index,
                                        device.name, error.what()));
    }
}

DeviceScheduler::Member& DeviceScheduler::first_working() {
    return *std::find_if(members_.begin(), members_.end(), [](const Member& member) { return !member.failure; });
}

Renderer& DeviceScheduler::lead() {
    return *first_working().renderer;
}

Film& DeviceScheduler::film() {
    return first_working().film;
}

std::vector<Renderer*> DeviceScheduler::working() const {
    std::vector<Renderer*> renderers;
    for (const Member& member : members_) {
        if (!member.failure) renderers.push_back(member.renderer);
    }
    return renderers;
}

std::vector<uint32_t> DeviceScheduler::shares() const {
    std::vector<uint32_t> shares;
    for (const Member& member : members_) shares.push_back(member.share);
    return shares;
}

}  // namespace gnomon
