#pragma once

#include <future>
#include <mutex>

#include "app/desktop/file_watch.h"
#include "app/viewer/state.h"

namespace gnomon {

/// Reads the files that the window asks for, or that changed on disk, in the background. The open scene stays until
/// the new one is whole, has fitted the device, and the user has had a say on unsaved edits.
class Loader {
public:
    /// The state must outlive it. `wake` is called from other threads when `step` has something to do.
    Loader(ViewerState& state, std::function<void()> wake);
    ~Loader();
    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;

    /// A `kernel` is opened once the scene is.
    void open(const std::filesystem::path& file, const std::filesystem::path& kernel = {});
    void cancel();
    void step();
    /// For the device to try. The answer is expected in `ViewStatus::upload`.
    const std::shared_ptr<const Scene>& candidate() const { return candidate_; }

private:
    struct Job {
        std::filesystem::path file;
        std::atomic<bool> cancelled = false;
        std::mutex mutex;
        FileStatus::Loading progress;
        /// Last, since it waits for the thread that uses the others.
        std::future<Scene> scene;
    };

    void start(const std::filesystem::path& file, bool is_reload);
    void finish_reading(Job& job);
    void finish_upload(const Upload& upload);
    void adopt(const Upload& upload, bool is_reload);
    /// A failure becomes a notice.
    void guarded(const std::filesystem::path& file, const std::function<void()>& work);
    void watch();

    ViewerState& state_;
    std::function<void()> wake_;
    std::unique_ptr<Job> job_;
    /// A reader may be slow to notice that it was cancelled, and the window does not wait for it.
    std::vector<std::unique_ptr<Job>> cancelled_;
    std::shared_ptr<const Scene> candidate_;
    std::filesystem::path next_kernel_;
    bool is_reload_ = false;
    uint64_t given_up_ = 0;  ///< the revision of the edits that the user has given up for the candidate
    std::function<void()> after_reload_;
    std::optional<FileWatch> watch_;
    uint64_t saves_watched_ = 0;
};

}  // namespace gnomon
