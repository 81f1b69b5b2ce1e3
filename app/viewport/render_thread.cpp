#include "app/viewport/render_thread.h"

#include <GLFW/glfw3.h>

#include "app/present/texture_route.h"
#include "engine/platform/process.h"

namespace gnomon {
namespace {

/// A slow device needs many steps for a sample. Redrawing the window after each would only take time from the device.
constexpr double ms_between_reports = 150;
/// A status message for any shorter wait would be gone before the user could read it.
constexpr double noticeable_ms = 400;

/// It is no `Error`, so that it is not taken for a route's failure, after which the next route would be tried.
struct WindowClosed : std::exception {
    const char* what() const noexcept override { return "the window was closed"; }
};

}  // namespace

RenderThread::RenderThread(Config config)
    : wake_(config.wake),
      reader_(config.view.read_in_window),
      request_(config.request),
      thread_(
          [this, config = std::move(config)](const std::stop_token& stop) mutable { run(std::move(config), stop); }) {}

void RenderThread::submit(const ViewRequest& request) {
    const std::lock_guard lock(mutex_);
    if (request == request_) return;
    request_ = request;
    has_new_request_ = true;
    changed_.notify_one();
}

void RenderThread::post(Job job) {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
    changed_.notify_one();
}

template <class Result>
std::future<Result> RenderThread::ask(std::function<Result(LiveView&)> question) {
    const auto result = std::make_shared<std::promise<Result>>();
    std::future<Result> answer = result->get_future();
    post([result, question = std::move(question), this](LiveView& view) {
        result->set_value(question(view));
        wake_();
    });
    return answer;
}

std::future<std::optional<SurfaceHit>> RenderThread::pick(const Camera& camera, Size picture, const dvec2& point) {
    return ask<std::optional<SurfaceHit>>([=](LiveView& view) { return view.pick(camera, picture, point); });
}

std::future<std::function<void()>> RenderThread::cast(RayFilter filter, RayJob job) {
    return ask<std::function<void()>>(
        [filter = std::move(filter), job = std::move(job)](LiveView& view) { return view.cast(filter, job); });
}

std::optional<RenderThread::RenderReport> RenderThread::take_report() {
    serve_picture_read();
    const std::lock_guard lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    return std::exchange(news_, std::nullopt);
}

void RenderThread::resume(void* read) {
    const std::lock_guard lock(mutex_);
    read_fence_ = read;
    has_turn_ = true;
    since_turn_ = {};
    changed_.notify_one();
}

bool RenderThread::is_idle() const {
    const std::lock_guard lock(mutex_);
    return is_out_of_work_ && !news_ && !has_new_request_ && jobs_.empty();
}

std::string RenderThread::waits_for() const {
    const std::lock_guard lock(mutex_);
    return has_turn_ && !is_out_of_work_ && since_turn_.ms() > noticeable_ms ? activity_ : "";
}

void RenderThread::announce(std::string activity) {
    const std::lock_guard lock(mutex_);
    activity_ = std::move(activity);
}

std::vector<uint8_t> RenderThread::read_in_window(const PictureSource& source, Size picture,
                                                  const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    picture_read_ = decltype(picture_read_)([this, source, picture] { return reader_(source, picture); });
    std::future<std::vector<uint8_t>> pixels = picture_read_.get_future();
    wake_();
    if (changed_.wait(lock, stop, [this] { return !picture_read_.valid(); })) return pixels.get();
    picture_read_ = {};
    throw WindowClosed();
}

void RenderThread::serve_picture_read() {
    // The lock is held throughout, so the render thread cannot delete the texture while it is being read.
    const std::lock_guard lock(mutex_);
    if (!picture_read_.valid()) return;
    std::exchange(picture_read_, {})();
    changed_.notify_one();
}

void RenderThread::run(Config config, const std::stop_token& stop) {
    glfwMakeContextCurrent(config.view.gl);
    config.view.isolation.stop = stop;
    config.view.announce = [this](std::string activity) { announce(std::move(activity)); };
    config.view.read_in_window = [this, &stop](const PictureSource& source, Size picture) {
        return read_in_window(source, picture, stop);
    };
    config.view.newest_kernel = [this] {
        const std::lock_guard lock(mutex_);
        return request_.settings.kernel;
    };
    config.view.on_own_work = [this] {
        const std::lock_guard lock(mutex_);
        is_out_of_work_ = false;
        since_turn_ = {};
        wake_();
    };
    try {
        LiveView view(config.view);
        view.set_request(std::move(config.request));
        config.start(view);
        serve(view, config.traces_full_frames, stop);
    } catch (...) {
        const std::lock_guard lock(mutex_);
        failure_ = std::current_exception();
        wake_();
    }
    glfwMakeContextCurrent(nullptr);
}

void RenderThread::serve(LiveView& view, bool traces_full_frames, const std::stop_token& stop) {
    Stopwatch since_report;
    while (!stop.stop_requested()) {
        const bool expected_tree = view.status().expects_better_tree;
        const KernelStatus kernels = view.status().kernels;
        take_work(view);
        if (traces_full_frames) view.full_frame();
        const bool has_more = traces_full_frames || view.step();
        RenderReport news{.events = view.take_events(), .picture = view.take_picture()};
        // Polling the BVH build, the kernels' files or their check, if it finds nothing, must not wake the window.
        const bool poll_found_change =
            expected_tree != view.status().expects_better_tree || kernels != view.status().kernels;
        const bool is_due = has_more ? since_report.ms() > ms_between_reports || is_out_of_work_ : !is_out_of_work_;
        if (news.picture || !news.events.empty() || poll_found_change || is_due) {
            report_and_wait(view, std::move(news), has_more, stop);
            since_report = {};
            if (!has_more && !view.status().expects_better_tree) platform::return_free_memory();
        }
        if (has_more) continue;

        std::unique_lock lock(mutex_);
        const auto has_work = [this] { return has_new_request_ || !jobs_.empty(); };
        if (const std::optional<double> seconds = view.poll_interval()) {
            changed_.wait_for(lock, stop, std::chrono::duration<double>(*seconds), has_work);
        } else {
            changed_.wait(lock, stop, has_work);
        }
    }
}

void RenderThread::take_work(LiveView& view) {
    std::unique_lock lock(mutex_);
    const std::deque<Job> jobs = std::exchange(jobs_, {});
    const bool has_new_request = std::exchange(has_new_request_, false);
    const bool has_work = has_new_request || !jobs.empty();
    if (has_new_request) view.set_request(request_);
    if (has_work && std::exchange(is_out_of_work_, false)) since_turn_ = {};
    lock.unlock();
    for (const Job& job : jobs) job(view);
}

void RenderThread::report_and_wait(LiveView& view, RenderReport news, bool has_more, const std::stop_token& stop) {
    news.status = view.status();
    std::unique_lock lock(mutex_);
    news_ = std::move(news);
    has_turn_ = false;
    is_out_of_work_ = !has_more;
    wake_();
    changed_.wait(lock, stop, [this] { return has_turn_; });
    auto* const read = static_cast<GLsync>(std::exchange(read_fence_, nullptr));
    lock.unlock();
    if (read != nullptr) wait_for_gl(read);
    view.mark_source_read();
}

}  // namespace gnomon
