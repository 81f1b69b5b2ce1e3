#include "app/viewer/recovery.h"

#include <algorithm>
#include <random>
#include <utility>

#include <fmt/format.h>

#include "app/ui/state/ui.h"
#include "engine/document/recovery_file.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/futures.h"
#include "engine/support/user_folders.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

constexpr const char* edits_file = "edits.cbor";

fs::path recovery_folder() {
    return state_folder() / "unsaved";
}

void remove_folder(const fs::path& folder) {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
}

/// An empty path is the built-in scene.
bool is_same_scene(const fs::path& a, const fs::path& b) {
    std::error_code unknown;
    return a.empty() ? b.empty() : fs::equivalent(a, b, unknown);
}

}  // namespace

Recovery::~Recovery() {
    finish_writing();
    if (!state_.quit && revision_ != state_.editor.revision()) {
        start_writing();
        finish_writing();
    }
    if (!own_.path.empty() && (state_.quit || !state_.editor.is_unsaved())) remove_folder(own_.path);
}

void Recovery::step() {
    if (writing_.valid() && is_ready(writing_)) finish_writing();
    if (!writing_.valid() && revision_ != state_.editor.revision()) start_writing();
    if (documents_ != state_.files.documents) offer_orphans();
    documents_ = state_.files.documents;
}

void Recovery::start_writing() {
    revision_ = state_.editor.revision();
    std::error_code failure;  // writing tells the cause
    if (!state_.editor.is_unsaved()) {
        if (!own_.path.empty()) fs::remove(own_.path / edits_file, failure);
        return;
    }
    if (own_.path.empty()) {
        std::random_device random;
        own_.path = recovery_folder() / fmt::format("{:08x}{:08x}", random(), random());
    }
    if (fs::create_directories(own_.path, failure)) {
        fs::permissions(own_.path, fs::perms::owner_all, failure);
        own_.lock = std::make_shared<platform::FolderLock>(own_.path);
    }
    writing_ =
        std::async(std::launch::async, [file = own_.path / edits_file, work = state_.editor.document().unsaved_work()] {
            write_file(file, encode_unsaved_work(work));
        });
}

bool Recovery::finish_writing() try {
    if (writing_.valid()) writing_.get();
    return true;
} catch (const std::exception& error) {
    if (!std::exchange(has_reported_failure_, true))
        state_.workspace.notices.add({Severity::warning, "Unsaved edits would not survive a crash", error.what()});
    return false;
}

/// The newest first.
std::vector<Recovery::Orphan> Recovery::find_orphans() {
    std::multimap<fs::file_time_type, Orphan, std::greater<>> found;
    std::error_code failure;
    for (const fs::directory_entry& entry : fs::directory_iterator(recovery_folder(), failure)) {
        if (entry.path() == own_.path) continue;
        const fs::path file = entry.path() / edits_file;
        const Folder folder{entry.path(), std::make_shared<platform::FolderLock>(entry.path(), std::try_to_lock)};
        if (folder.lock->is_taken()) continue;
        const fs::file_time_type time = entry.last_write_time(failure);
        if (!fs::exists(file, failure)) {
            // A new folder may belong to a window that is about to lock it.
            if (time < fs::file_time_type::clock::now() - std::chrono::hours(1)) remove_folder(folder.path);
            continue;
        }
        try {
            found.emplace(time, Orphan{folder, decode_unsaved_work(read_file(file))});
        } catch (const Error& error) {
            state_.workspace.notices.add(
                {Severity::warning, "Unsaved edits cannot be restored",
                 fmt::format("{}: {}. Delete it to be rid of this notice.", file.string(), error.what())});
        }
    }
    std::vector<Orphan> orphans;
    for (auto& [time, orphan] : found) orphans.push_back(std::move(orphan));
    return orphans;
}

void Recovery::offer_orphans() {
    const bool is_start = documents_ == 0;
    const fs::path accepted = std::exchange(accepted_, {});
    const fs::path& open = state_.editor.scene().file;
    const std::vector<Orphan> orphans = find_orphans();
    for (const Orphan& orphan : orphans) {
        if (!is_same_scene(orphan.work.file->scene.file, open)) continue;
        return orphan.folder.path == accepted ? restore(orphan) : offer(orphan);
    }
    for (const Orphan& orphan : orphans) {
        const fs::path& scene = orphan.work.file->scene.file;
        if (std::error_code unknown; !is_start || (!scene.empty() && !fs::exists(scene, unknown))) continue;
        if (open.empty()) return offer(orphan);
        state_.workspace.notices.add({Severity::warning, "Another scene has unsaved edits",
                                      scene.empty() ? "Start Gnomon with no file to restore them."
                                                    : fmt::format("Open {} to restore them.", scene.string())});
    }
}

void Recovery::offer(const Orphan& orphan) {
    const auto accept = [this, orphan] {
        const fs::path& scene = orphan.work.file->scene.file;
        if (is_same_scene(scene, state_.editor.scene().file)) return restore(orphan);
        accepted_ = orphan.folder.path;
        open_(scene);
    };
    state_.files.question = {
        "Restore unsaved edits?",
        fmt::format("Gnomon ended before your changes to {} were saved.", scene_name(orphan.work.file->scene)),
        {{"Later", "Keep them, and ask again the next time (Esc)."},
         {"Discard", "Delete them.", [folder = orphan.folder] { remove_folder(folder.path); }},
         {"Restore", "Make them again, as one step that can be undone. Nothing is saved yet.", accept}}};
}

void Recovery::restore(const Orphan& orphan) {
    try {
        state_.editor.restore(orphan.work);
    } catch (const std::exception& error) {
        return state_.workspace.notices.add({Severity::error, "The edits were not restored", error.what()});
    }
    state_.workspace.message = "Restored the unsaved edits";
    finish_writing();
    start_writing();
    if (finish_writing()) remove_folder(orphan.folder.path);
}

}  // namespace gnomon
