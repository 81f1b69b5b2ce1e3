#pragma once

#include <tuple>
#include <variant>
#include <vector>

#include "engine/compute/buffer.h"
#include "engine/compute/kernel_library.h"
#include "kernels/common/launch_types.h"

namespace gnomon {

/// A `local` argument with this many entries for each work-item. The planner turns it into bytes for the work-group.
template <class Entry>
struct LocalPerItem {
    uint32_t entries = 0;
    std::string_view purpose;

    LocalNeed need() const { return {purpose, entries, sizeof(Entry)}; }
};

/// A `local` argument with one element for each work-item. `Work::local_arrays` must count it.
struct LocalArray {
    uint32_t element_bytes = 0;
};

/// An argument of a kernel whose parameters are known only at run time. A `uint32_t` holds the bits of any number.
using AnyArgument = std::variant<cl_mem, Size, uint32_t, LocalArray>;

/// What one kernel has done since `Launcher::clear_times`.
struct KernelTime {
    std::string_view name;
    double ms = 0;          ///< on the device
    double longest_ms = 0;  ///< of any one launch
    uint64_t items = 0;
    uint64_t tally = 0;  ///< whatever the kernel adds to its counter
    uint32_t launches = 0;
    uint32_t lap = 0;  ///< see `Launcher::next_lap`
};

/// Has an instrumented variant run in the place of a kernel. The variant takes one more buffer as its last argument,
/// and each of its launches is waited for.
class LaunchObserver {
public:
    virtual ~LaunchObserver() = default;

    /// Null for a kernel that is to run as it is.
    virtual Kernel* variant_of(Kernel& kernel) = 0;
    /// The buffer for the variant's next launch.
    virtual const Memory& records_for(const Work& work, const Tile& tile) = 0;
    /// That launch has run to its end, in so many milliseconds.
    virtual void finished(double ms) = 0;
    /// A launch was cut short, and all the work starts again.
    virtual void restart() = 0;
};

/// The one way to run a kernel. It pads the work, cuts it into short launches, and proves that each ran to its end:
/// every work-group adds to a completion counter, and a launch does nothing unless the previous launch's counter shows
/// that all its work-groups finished.
class Launcher {
public:
    /// While it exists, the observer sees every launch.
    class Observation {
    public:
        Observation(Launcher& launcher, LaunchObserver& observer) : launcher_(launcher) {
            launcher_.observer_ = &observer;
        }
        ~Observation() { launcher_.observer_ = nullptr; }
        Observation(const Observation&) = delete;
        Observation& operator=(const Observation&) = delete;

    private:
        Launcher& launcher_;
    };

    explicit Launcher(const Context& context);

    /// Calls `work`, which launches kernels, and waits for them. If the driver's watchdog cut a launch short, it calls
    /// `work` again with smaller launches, so `work` must be idempotent. An edited kernel that fails to count its
    /// work-groups is a `KernelFault`.
    template <class Function>
    void run(const Function& work) {
        for (suspect_ = {};;) {
            try {
                work();
                return settle();
            } catch (const CutShort&) {
                continue;
            } catch (...) {
                abandon();
                throw;
            }
        }
    }

    /// Inside `run`: queues a kernel whose parameters are LAUNCH_PARAMETERS and then `arguments`. Tuples are unpacked
    /// into their elements.
    template <class... Arguments>
    void launch(Kernel& kernel, Work work, const Arguments&... arguments) {
        Kernel* variant = observer_ != nullptr ? observer_->variant_of(kernel) : nullptr;
        Binding binding{backend_, variant != nullptr ? *variant : kernel, work};
        (binding.set(arguments), ...);
        enqueue(binding.kernel, work, variant != nullptr);
    }

    /// Inside `run`: waits for the launches so far, after which their results may be read.
    void settle();

    /// Inside `run`: waits for the launches that `work` queues, and returns their time on the device. Unless
    /// `is_counted`, they are left out of `times`.
    double time_of(const std::function<void()>& work, bool is_counted);
    /// The device time of all launches ever.
    double lifetime_ms() const { return lifetime_ms_; }
    bool is_observed() const { return observer_ != nullptr; }

    /// `hook` is called between two launches of an edited kernel's work, and may throw to give that work up.
    void between_launches(std::function<void()> hook) { between_launches_ = std::move(hook); }

    const std::vector<KernelTime>& times() const { return times_; }
    double total_ms() const;
    void clear_times() {
        times_.clear();
        lap_ = 0;
    }
    /// Keeps the times of later launches apart from those so far, with no wait between them. `clear_times` starts lap
    /// 0.
    void next_lap() { ++lap_; }

private:
    struct CutShort : std::exception {};

    struct Binding {
        Backend& backend;
        Kernel& kernel;
        Work& work;
        cl_uint next = 2;

        template <class Value>
        void set(const Value& value) {
            static_assert(std::is_trivially_copyable_v<Value> && !std::is_same_v<Value, bool>);
            set_bytes(sizeof(Value), &value);  // NOLINT(bugprone-sizeof-expression): a cl_mem is passed as such
        }
        template <class Element>
        void set(const Buffer<Element>& buffer) {
            set(buffer.handle());
        }
        template <class Entry>
        void set(const LocalPerItem<Entry>& local) {
            set(local.need());
        }
        void set(const LocalNeed& need);
        void set(const LocalArray& array);
        void set(const std::vector<AnyArgument>& arguments);
        template <class... Values>
        void set(const std::tuple<Values...>& values) {
            std::apply([this](const auto&... each) { (this->set(each), ...); }, values);
        }
        void set_bytes(size_t size, const void* value);
    };

    struct Pending {
        Kernel* kernel;
        bool is_timed;
        uint32_t groups;
        uint64_t items;
        double work;
        uint32_t lap;
        uint32_t image_length;
    };

    /// The kernel whose launch was last cut short in this run.
    struct Suspect {
        const Kernel* kernel = nullptr;
        uint32_t max_finished_groups = 0;  ///< of its launches since then
        int single_group_cuts = 0;
    };

    void enqueue(Kernel& kernel, const Work& work, bool is_observed);
    void observe_tile(Kernel& variant, Work work, const Tile& tile);
    void enqueue_tile(Kernel& kernel, const Work& work, const Tile& tile);
    void record(const Pending& launch, double ms, uint32_t tally);
    /// Throws if smaller launches cannot help a launch in which only `counted` work-groups finished.
    void judge_cut(const Pending& launch, double ms, uint32_t counted);
    void abandon();

    const Context& context_;
    Backend& backend_;
    Buffer<shared::CompletionCounter> counters_;
    /// What the counters held after the last wait. They only ever count up, which saves clearing them.
    std::vector<shared::CompletionCounter> known_;
    std::vector<shared::CompletionCounter> read_back_;
    bool counters_known_ = false;
    std::vector<Pending> pending_;
    std::function<void()> between_launches_;
    std::vector<KernelTime> times_;
    double lifetime_ms_ = 0;
    uint32_t lap_ = 0;
    Suspect suspect_;
    LaunchObserver* observer_ = nullptr;
};

}  // namespace gnomon
