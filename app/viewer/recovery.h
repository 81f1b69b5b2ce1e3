#pragma once

#include <future>

#include "app/viewer/state.h"
#include "engine/platform/files.h"

namespace gnomon {

/// Keeps the unsaved edits in the state folder, and offers those that an earlier run left there when it crashed or was
/// killed. Each window has a folder of its own, which it locks, so the edits of one that still runs are never offered.
class Recovery {
public:
    using Open = std::function<void(const std::filesystem::path&)>;

    /// The state must outlive it. `open` starts loading a scene.
    Recovery(ViewerState& state, Open open) : state_(state), open_(std::move(open)) {}
    /// The edits stay on disk unless the user has quit, and so has saved or discarded them.
    ~Recovery();
    Recovery(const Recovery&) = delete;
    Recovery& operator=(const Recovery&) = delete;

    /// Call it between gestures. The file is written in the background.
    void step();
    bool is_writing() const { return writing_.valid(); }

private:
    struct Folder {
        std::filesystem::path path;
        std::shared_ptr<platform::FolderLock> lock;
    };
    struct Orphan {
        Folder folder;
        Layers work;
    };

    void start_writing();
    /// Waits for the write that is under way. Returns false if it failed.
    bool finish_writing();
    std::vector<Orphan> find_orphans();
    void offer_orphans();
    void offer(const Orphan& orphan);
    void restore(const Orphan& orphan);

    ViewerState& state_;
    Open open_;
    Folder own_;  ///< it is made for the first edit
    std::future<void> writing_;
    uint64_t revision_ = 0;           ///< of the editor, when the file was last written
    uint64_t documents_ = 0;          ///< how many had been opened when the orphans were last offered
    std::filesystem::path accepted_;  ///< the folder of the orphan whose scene is being opened
    bool has_reported_failure_ = false;
};

}  // namespace gnomon
