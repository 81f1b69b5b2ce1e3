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
/// The two threads take turns with the picture. After a step that has news, this one rests until the interface has
/// called `take_news`, copied the picture and called `resume`.
class RenderThread {
public:
    using Job = std::function<void(LiveView&)>;

    struct Config {
        LiveView::Config view;
        ViewRequest request;
        Job start;                        ///< opens the first device
        std::function<void()> wake;       ///< is called from this thread when there is news
        bool traces_full_frames = false;  ///< one for each turn
    };

    struct News {
        ViewStatus status;
        ViewEvents events;
        std::optional<PictureSource> picture;
    };

    explicit RenderThread(Config config);

    void submit(const ViewRequest& request);
    /// Jobs run in order, before the next step, and see the last request.
    void post(Job job);
    std::future<std::optional<SurfaceHit>> pick(const Camera& camera, Size picture, const dvec2& point);

    /// Call it with the window's GL context current, whenever `wake` was called. If the render thread is waiting to
    /// have a route's test picture read, this reads it first. Rethrows the exception that ended the thread, if one did.
    std::optional<News> take_news();
    /// `read` is a GL fence behind the last use of the picture, or null. This thread deletes it.
    void resume(void* read);

    /// Whether all that was asked for is done, and all news taken.
    bool is_idle() const;
    /// What it has been at for long enough to be worth saying, if anything.
    std::string waits_for() const;

private:
    /// Has the interface thread do the reading, and waits for that. Throws if this thread is stopped meanwhile.
    std::vector<uint8_t> read_in_window(const PictureSource& source, Size picture, const std::stop_token& stop);
    void serve_picture_read();
    void run(Config config, const std::stop_token& stop);
    void serve(LiveView& view, bool traces_full_frames, const std::stop_token& stop);
    /// Gives the view the last request, and runs the jobs.
    void take_work(LiveView& view);
    void take_turns(LiveView& view, News news, bool has_more, const std::stop_token& stop);
    void announce(std::string activity);

    std::function<void()> wake_;
    PictureReader reader_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    ViewRequest request_;
    bool has_new_request_ = true;
    std::deque<Job> jobs_;
    std::packaged_task<std::vector<uint8_t>()> picture_read_;  ///< for the interface thread to run, if valid
    std::optional<News> news_;
    std::exception_ptr failure_;
    bool has_turn_ = true;
    void* read_ = nullptr;
    bool is_resting_ = false;  ///< as last reported; only this thread writes it
    std::string activity_;
    Stopwatch since_turn_;
    /// Last, since it uses the others.
    std::jthread thread_;
};

}  // namespace gnomon
