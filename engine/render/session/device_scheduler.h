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
    std::vector<uint32_t> samples;  ///< rising
    bool centered = false;
    /// Is told, from one thread at a time, how many are done and in how many milliseconds, compiling aside. If it
    /// returns false, no more are started.
    std::function<bool(uint32_t, double)> go_on;
};

/// Renderers with the same scene, each on a device and a thread of its own. Each takes the next sample when it is
/// free, so a fast device does more of them.
class DeviceScheduler {
public:
    /// They must outlive it.
    explicit DeviceScheduler(std::span<Renderer* const> renderers);

    /// Leaves the sum of the samples on a film of the lead's, and returns their number. When a device fails the others
    /// do its samples again. This throws if the last one fails.
    uint32_t render(const Settings& settings, const Assignment& assignment, bool lead_only = false);

    /// The first that has not failed.
    Renderer& lead();
    Film& film();
    std::vector<Renderer*> working() const;

    /// How many samples each renderer has given so far.
    std::vector<uint32_t> shares() const;
    /// Why devices were given up.
    const std::vector<std::string>& failures() const { return failures_; }

private:
    struct Member {
        Renderer* renderer;
        Film film;
        uint32_t share = 0;
        double ms_a_sample = 0;
        std::exception_ptr failure;
        /// Of the round under way.
        std::vector<uint32_t> taken;
        Sums sums;
    };
    struct Round;

    Member& first_working();
    static uint32_t render_alone(Member& member, const Settings& settings, const Assignment& assignment);
    /// Adds samples to its film until the round has none left for it.
    static void work(Member& member, Round& round);
    /// The same, and then fetches its sums or notes its failure.
    static void work_among_others(Member& member, Round& round);
    /// Adds the next samples to those that it has taken, and returns how many they are.
    static uint32_t take(Member& member, Round& round);
    void give_up(const Member& member);

    std::vector<Member> members_;
    std::vector<std::string> failures_;
};

}  // namespace gnomon
