#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/render/film/sums.h"
#include "engine/render/integrators/renderer.h"

namespace gnomon {

/// Some samples of some rows of a picture.
struct Assignment {
    Size picture;
    Rows rows;
    FilmLayers layers;
    std::vector<uint32_t> samples;  ///< their indices, sorted
    bool centered = false;
    /// Is called, from one thread at a time, with the number of samples done and the milliseconds that they took
    /// without compiling. If it returns false, no more samples are started.
    std::function<bool(uint32_t, double)> should_continue;
};

/// Balances samples over renderers that hold the same scene, each with its own device and thread. Each takes the next
/// sample when it is free, so a faster device does more of them.
class DeviceScheduler {
public:
    /// The renderers must outlive the scheduler.
    explicit DeviceScheduler(std::span<Renderer* const> renderers);

    /// Leaves the sum of the samples in `film()`, and returns their number. When a device fails, the others redo its
    /// samples. This throws if the last device fails.
    uint32_t render(const Settings& settings, const Assignment& assignment, bool lead_only = false);

    /// The first renderer that has not failed.
    Renderer& lead();
    Film& film();
    std::vector<Renderer*> working() const;

    /// How many samples each renderer has contributed so far.
    std::vector<uint32_t> samples_by_device() const;
    /// A message for each device that failed.
    const std::vector<std::string>& failures() const { return failures_; }

private:
    struct Worker {
        Renderer* renderer;
        Film film;
        uint32_t samples_done = 0;
        double ms_per_sample = 0;
        std::exception_ptr failure;
        /// The samples that it has taken in the current round, and their sums.
        std::vector<uint32_t> taken;
        FilmSums sums;
    };
    struct Round;

    Worker& first_working();
    static uint32_t render_alone(Worker& worker, const Settings& settings, const Assignment& assignment);
    /// Adds samples to the worker's film until the round has none left for it.
    static void work(Worker& worker, Round& round);
    /// Like `work`, and then reads the worker's sums back or records its failure.
    static void work_among_others(Worker& worker, Round& round);
    /// Appends the worker's next samples to its `taken`, and returns their number.
    static uint32_t take(Worker& worker, Round& round);
    void retire(const Worker& worker);

    std::vector<Worker> workers_;
    std::vector<std::string> failures_;
};

}  // namespace gnomon
