#pragma once

#include <future>
#include <mutex>

#include "app/window/file_watch.h"
#include "app/window/state.h"

namespace gnomon {

/// Reads the files that the window asks for, or that changed on disk, in the background. The open scene stays until
/// the new one is whole and on the device.
class Loader {
public:
    /// Puts a scene on the device, or throws.
    using Upload = std::function<void(const Scene&)>;

    /// The state must outlive it. `wake` is called from other threads when `step` has something to do.
    Loader(WindowState& state, Upload upload, std::function<void()> wake);
    ~Loader();
    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;

    void step();

private:
    struct Job {
        std::filesystem::path file;
        bool is_reload = false;
        std::atomic<bool> cancelled = false;
        std::mutex mutex;
        FileState::Loading progress;
        /// Last, since it waits for the thread that uses the others.
        std::future<Scene> scene;
    };

    void start(const std::filesystem::path& file, bool is_reload);
    void cancel();
    void finish(Job& job);
    void open_arrived();
    /// A failure becomes a notice.
    void guarded(const std::filesystem::path& file, const std::function<void()>& work);
    void watch();

    WindowState& state_;
    Upload upload_;
    std::function<void()> wake_;
    std::unique_ptr<Job> job_;
    /// A reader may be slow to notice that it was cancelled, and the window does not wait for it.
    std::vector<std::unique_ptr<Job>> cancelled_;
    std::optional<Scene> arrived_;  ///< it waits for the user's word on unsaved edits
    std::optional<FileWatch> watch_;
};

}  // namespace gnomon
