#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

#include "app/viewport/live_view.h"
#include "engine/support/stopwatch.h"

namespace gnomon {

/// Runs a `LiveView` off the interface thread. No call waits for the device.
///
/// The two threads take turns with the picture. After a step that has something to report, the render thread sleeps
/// until the interface has called `take_report`, copied the picture and called `resume`.
class RenderThread {
public:
    using Job = std::function<void(LiveView&)>;

    struct Config {
        LiveView::Config view;
        ViewRequest request;
        Job start;                        ///< opens the first device
        std::function<void()> wake;       ///< is called on the render thread when it needs `take_report` to be called
        bool traces_full_frames = false;  ///< whether each turn traces one whole frame, for timing
    };

    struct RenderReport {
        ViewStatus status;
        ViewEvents events;
        std::optional<PictureSource> picture;
    };

    explicit RenderThread(Config config);

    void submit(const ViewRequest& request);
    /// Jobs run in order, before the next step, and see the last request.
    void post(Job job);
    std::future<std::optional<SurfaceHit>> pick(const Camera& camera, Size picture, const dvec2& point);
    /// See `LiveView::cast`.
    std::future<std::function<void()>> cast(RayFilter filter, RayJob job);

    /// Call it with the window's GL context current, whenever `wake` was called. If the render thread is waiting to
    /// have a route's test picture read, this reads it first. Rethrows the exception that ended the thread, if one did.
    std::optional<RenderReport> take_report();
    /// `read` is a GL fence that follows the last use of the picture, or null. The render thread deletes it.
    void resume(void* read);

    /// Whether every request and job is done, and the interface has taken the last report.
    bool is_idle() const;
    /// Describes the render thread's current work if that has taken noticeably long, and is empty otherwise.
    std::string waits_for() const;

private:
    /// Posts a job, and wakes the interface thread when its result is ready.
    template <class Result>
    std::future<Result> ask(std::function<Result(LiveView&)> question);
    /// Has the interface thread do the reading, and waits for that. Throws if this thread is stopped meanwhile.
    std::vector<uint8_t> read_in_window(const PictureSource& source, Size picture, const std::stop_token& stop);
    void serve_picture_read();
    void run(Config config, const std::stop_token& stop);
    void serve(LiveView& view, bool traces_full_frames, const std::stop_token& stop);
    /// Gives the view the last request, and runs the jobs.
    void take_work(LiveView& view);
    void report_and_wait(LiveView& view, RenderReport news, bool has_more, const std::stop_token& stop);
    void announce(std::string activity);

    std::function<void()> wake_;
    PictureReader reader_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    ViewRequest request_;
    bool has_new_request_ = true;
    std::deque<Job> jobs_;
    std::packaged_task<std::vector<uint8_t>()> picture_read_;  ///< for the interface thread to run, if valid
    std::optional<RenderReport> news_;
    std::exception_ptr failure_;
    bool has_turn_ = true;
    void* read_fence_ = nullptr;
    bool is_out_of_work_ = false;  ///< as last reported; only the render thread writes it
    std::string activity_;
    Stopwatch since_turn_;
    /// It is declared last, so that the thread starts after the other members and is joined before they go.
    std::jthread thread_;
};

}  // namespace gnomon
