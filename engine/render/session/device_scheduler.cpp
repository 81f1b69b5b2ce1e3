#include "engine/render/session/device_scheduler.h"

#include <algorithm>
#include <bit>
#include <mutex>
#include <thread>
#include <utility>

#include "engine/compute/finding.h"
#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

void prepare_film(Renderer& renderer, const Assignment& assignment, Film& film) {
    film.reset(renderer.device().compute().context, assignment.picture, assignment.rows, assignment.layers);
}

void add_to(std::vector<vec4>& total, std::vector<vec4> more) {
    unpack_counts(more);
    total.resize(more.size(), vec4(0));
    for (size_t i = 0; i < more.size(); ++i) total[i] += more[i];
}

}  // namespace

/// One pass of the workers over a list of samples. The samples of a device that fails go into the next round.
struct DeviceScheduler::Round {
    const Settings& settings;
    const Assignment& assignment;
    std::vector<uint32_t> samples;
    uint32_t done = 0;  ///< including those of earlier rounds
    std::vector<Worker*> workers;
    size_t next = 0;
    std::mutex mutex;
    Stopwatch watch;
    std::optional<double> compiling_ms;  ///< known once the first sample is done
};

DeviceScheduler::DeviceScheduler(std::span<Renderer* const> renderers) {
    for (Renderer* renderer : renderers) workers_.push_back({renderer});
}

uint32_t DeviceScheduler::render(const Settings& settings, const Assignment& assignment, bool lead_only) {
    if (lead_only || working().size() == 1) return render_alone(first_working(), settings, assignment);
    FilmSums total;
    const Stopwatch watch;
    std::optional<double> compiling_ms;
    for (std::vector<uint32_t> left = assignment.samples; !left.empty();) {
        Round round{settings, assignment, std::exchange(left, {}), total.samples};
        round.watch = watch;
        round.compiling_ms = compiling_ms;
        for (Worker& worker : workers_) {
            if (!worker.failure) round.workers.push_back(&worker);
        }
        {
            std::vector<std::jthread> threads;
            for (Worker* worker : round.workers)
                threads.emplace_back([worker, &round] { work_among_others(*worker, round); });
        }
        for (Worker* worker : round.workers) {
            if (worker->failure) {
                retire(*worker);
                left.insert(left.end(), worker->taken.begin(), worker->taken.end());
            } else if (!worker->taken.empty()) {
                worker->samples_done += worker->sums.samples;
                total.samples += worker->sums.samples;
                for (size_t layer = 0; layer < total.layers().size(); ++layer)
                    add_to(*total.layers()[layer], std::move(*worker->sums.layers()[layer]));
            }
        }
        compiling_ms = round.compiling_ms;
        // Samples can remain if one device left the last of them to another, which then failed or slowed down.
        left.insert(left.end(), round.samples.begin() + static_cast<ptrdiff_t>(round.next), round.samples.end());
        std::sort(left.begin(), left.end());
    }
    for (std::vector<vec4>* layer : total.layers()) pack_counts(*layer, total.samples);
    prepare_film(lead(), assignment, film());
    if (total.samples > 0) write_sums(total, film());
    return total.samples;
}

uint32_t DeviceScheduler::render_alone(Worker& worker, const Settings& settings, const Assignment& assignment) {
    Round round{settings, assignment, assignment.samples, 0, {&worker}};
    work(worker, round);
    worker.samples_done += round.done;
    return round.done;
}

void DeviceScheduler::work(Worker& worker, Round& round) {
    Renderer& renderer = *worker.renderer;
    worker.taken.clear();
    prepare_film(renderer, round.assignment, worker.film);
    Launcher& launcher = renderer.device().launcher();
    while (const uint32_t count = take(worker, round)) {
        const auto before = static_cast<uint32_t>(worker.taken.size() - count);
        const Sample sample{worker.taken[before], round.assignment.centered, worker.taken[before] - before};
        const double device_ms = launcher.total_ms();
        const Stopwatch watch;
        const bool has_new_tree = renderer.device().adopt_better_tree();
        launcher.run([&] { renderer.add_sample(round.settings, worker.film, worker.film.rows, sample, count); });
        const std::lock_guard lock(round.mutex);
        // The first sample with a new BVH includes compile time, which is the wall time less the device's own times.
        if (before > 0 && !has_new_tree) worker.ms_per_sample = watch.ms() / count;
        if (!round.compiling_ms || (has_new_tree && round.workers.size() == 1))
            round.compiling_ms =
                round.compiling_ms.value_or(0) + std::max(watch.ms() - (launcher.total_ms() - device_ms), 0.0);
        if (!round.assignment.should_continue(round.done += count, round.watch.ms() - *round.compiling_ms))
            round.samples.resize(round.next);
    }
}

void DeviceScheduler::work_among_others(Worker& worker, Round& round) {
    try {
        work(worker, round);
        if (!worker.taken.empty()) worker.sums = read_sums(worker.film, static_cast<uint32_t>(worker.taken.size()));
    } catch (const std::exception&) {
        const std::lock_guard lock(round.mutex);
        worker.failure = std::current_exception();
        round.done -= std::min(round.done, static_cast<uint32_t>(worker.taken.size()));
    }
}

uint32_t DeviceScheduler::take(Worker& worker, Round& round) {
    const std::lock_guard lock(round.mutex);
    const size_t left = round.samples.size() - round.next;
    // A slow device takes no sample if a faster one would finish all the rest before the slow one had done a single
    // one.
    const bool would_straggle = std::any_of(round.workers.begin(), round.workers.end(), [&](const Worker* other) {
        return !other->failure && other->ms_per_sample > 0 &&
               other->ms_per_sample * static_cast<double>(left + 1) < worker.ms_per_sample;
    });
    if (left == 0 || would_straggle) return 0;
    // A device that works alone takes consecutive samples in batches of about this duration.
    constexpr double batch_ms = 30;
    const double affordable =
        round.workers.size() == 1 && worker.ms_per_sample > 0 ? batch_ms / worker.ms_per_sample : 1;
    const size_t max_count = std::min(left, std::bit_floor(static_cast<size_t>(std::clamp(affordable, 1.0, 64.0))));
    uint32_t count = 0;
    do {
        worker.taken.push_back(round.samples[round.next++]);
    } while (++count < max_count && round.samples[round.next] == worker.taken.back() + 1);
    return count;
}

void DeviceScheduler::retire(const Worker& worker) {
    try {
        std::rethrow_exception(worker.failure);
    } catch (const KernelFault&) {
        throw;  // another device would only hide it
    } catch (const std::exception& error) {
        if (working().empty()) throw;
        const Device& device = worker.renderer->device().compute().context.device();
        failures_.push_back(fmt::format("device {} ({}) failed, and the others took over: {}", device.index,
                                        device.name, error.what()));
    }
}

DeviceScheduler::Worker& DeviceScheduler::first_working() {
    return *std::find_if(workers_.begin(), workers_.end(), [](const Worker& worker) { return !worker.failure; });
}

Renderer& DeviceScheduler::lead() {
    return *first_working().renderer;
}

Film& DeviceScheduler::film() {
    return first_working().film;
}

std::vector<Renderer*> DeviceScheduler::working() const {
    std::vector<Renderer*> renderers;
    for (const Worker& worker : workers_) {
        if (!worker.failure) renderers.push_back(worker.renderer);
    }
    return renderers;
}

std::vector<uint32_t> DeviceScheduler::samples_by_device() const {
    std::vector<uint32_t> samples_by_device;
    for (const Worker& worker : workers_) samples_by_device.push_back(worker.samples_done);
    return samples_by_device;
}

}  // namespace gnomon
