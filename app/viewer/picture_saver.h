#pragma once

#include <atomic>

#include "app/viewer/state.h"
#include "app/viewport/render_thread.h"

namespace gnomon {

/// Renders the picture anew, at any size, and writes it. The window's own picture waits meanwhile.
class PictureSaver {
public:
    /// Both must outlive it.
    PictureSaver(ViewerState& state, RenderThread& renderer) : state_(state), renderer_(renderer) {}
    ~PictureSaver() { cancel(); }
    PictureSaver(const PictureSaver&) = delete;
    PictureSaver& operator=(const PictureSaver&) = delete;

    /// Asks before it replaces a file. Throws if the picture cannot go there.
    void save(const PictureForm& form);
    /// Nothing is written.
    void cancel();
    /// Tells the state how it stands, and says whether there is anything to show.
    bool step();

private:
    struct Job {
        std::filesystem::path file;
        std::atomic<double> fraction = 0;
        std::atomic<bool> cancelled = false;
        std::atomic<bool> is_written = false;
        std::atomic<bool> is_over = false;
    };

    void start(const std::filesystem::path& file, const PictureForm& form);

    ViewerState& state_;
    RenderThread& renderer_;
    std::shared_ptr<Job> job_;
};

}  // namespace gnomon
