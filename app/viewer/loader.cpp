#include "app/viewer/loader.h"

#include "app/desktop/recent_files.h"
#include "app/viewer/kernel_files.h"
#include "app/viewer/opening.h"
#include "app/viewer/saving.h"
#include "engine/formats/environment_file.h"
#include "engine/formats/load.h"
#include "engine/scene/file_settings.h"
#include "engine/support/error.h"
#include "engine/support/futures.h"

namespace gnomon {

Loader::Loader(ViewerState& state, std::function<void()> wake) : state_(state), wake_(std::move(wake)) {
    watch();
}

Loader::~Loader() {
    cancel();
}

void Loader::open(const std::filesystem::path& file, const std::filesystem::path& kernel) {
    next_kernel_ = kernel;
    start(file, false);
}

void Loader::step() {
    FileStatus& files = state_.files;
    std::erase_if(cancelled_, [](const auto& job) { return is_ready(job->scene); });
    if (files.saved != saves_watched_) {
        watch();
        // A reload that is under way is older than the save.
        if ((job_ || candidate_) && is_reload_) start(state_.editor.scene().file, true);
    }
    if (files.after_reload) {
        start(state_.editor.scene().file, true);
        after_reload_ = std::exchange(files.after_reload, {});
    }
    if (!job_ && !candidate_ && state_.workspace.reloads && watch_ && watch_->take_change())
        start(state_.editor.scene().file, true);
    if (job_ && is_ready(job_->scene)) finish_reading(*std::exchange(job_, {}));
    if (candidate_ && state_.status.upload.scene == candidate_) finish_upload(std::exchange(state_.status.upload, {}));

    files.loading.reset();
    if (candidate_) files.loading = {candidate_->file, 1, "Building its tree"};
    if (!job_) return;
    const std::lock_guard lock(job_->mutex);
    files.loading = job_->progress;
}

void Loader::start(const std::filesystem::path& file, bool is_reload) {
    cancel();
    is_reload_ = is_reload;
    job_ = std::make_unique<Job>();
    job_->file = job_->progress.file = file;
    job_->scene = std::async(std::launch::async, [&job = *job_, options = LoadOptions{state_.instancing, true}] {
        if (is_environment_file(job.file)) {
            const Environment environment{.map = load_environment(job.file)};
            return Scene{.stated = std::make_shared<FileSettings>(FileSettings{.environment = environment})};
        }
        const auto hook = [&job](double done, std::string_view stage) {
            const std::lock_guard lock(job.mutex);
            job.progress.fraction = done;
            job.progress.stage = stage;
            return !job.cancelled;
        };
        return load_scene(job.file, hook, options);
    });
}

void Loader::cancel() {
    after_reload_ = {};
    candidate_.reset();
    if (!job_) return;
    job_->cancelled = true;
    cancelled_.push_back(std::move(job_));
}

void Loader::finish_reading(Job& job) {
    guarded(job.file, [&] {
        Scene scene = job.scene.get();
        if (is_environment_file(job.file)) return show_environment(state_, scene.stated->environment.value().map);
        const auto upload = [this, read = std::make_shared<Scene>(std::move(scene)), is_reload = is_reload_] {
            if (!is_reload) cancel();  // the open scene may have begun to reload while the user was asked
            candidate_ = read;
            is_reload_ = is_reload;
            given_up_ = state_.editor.revision();
        };
        if (is_reload_) return upload();
        // Only now, since the user may edit while it loads, and it may turn out not to open.
        ask_before_losing_edits(state_, upload);
    });
}

void Loader::finish_upload(const Upload& upload) {
    candidate_.reset();
    if (is_reload_ || !upload.error.empty() || state_.editor.revision() == given_up_) return adopt(upload, is_reload_);
    // The user has edited on during the upload.
    ask_before_losing_edits(state_, [this, upload] { adopt(upload, false); });
}

void Loader::adopt(const Upload& upload, bool is_reload) {
    const Scene& scene = *upload.scene;
    guarded(scene.file, [&] {
        if (!upload.error.empty()) throw Error(upload.error);
        if (is_reload) {
            show_reloaded(state_, scene);
        } else {
            show_scene(state_, document_for_opened(state_, scene));
            state_.files.recent = note_recent_file(scene.file);
            // The last scene may have begun to reload while the user was asked.
            if (is_reload_) cancel();
        }
        for (const Notice& warning : upload.warnings) state_.workspace.notices.add(warning);
        watch();
        if (!is_reload && !next_kernel_.empty()) open_kernel(state_, std::exchange(next_kernel_, {}));
        if (after_reload_) std::exchange(after_reload_, {})();
    });
}

void Loader::guarded(const std::filesystem::path& file, const std::function<void()>& work) {
    const auto report = [&](std::string cause) {
        const bool was_to_be_saved = static_cast<bool>(std::exchange(after_reload_, {}));
        state_.workspace.notices.add(
            {Severity::error, was_to_be_saved ? "Nothing was saved" : "The scene stays as it was", std::move(cause)});
    };
    try {
        work();
    } catch (const std::bad_alloc&) {
        report(file.string() + " needs more main memory than there is.");
    } catch (const std::exception& error) {
        report(error.what());
    }
}

void Loader::watch() {
    std::vector<std::filesystem::path> files = state_.editor.scene().sources;
    if (!state_.editor.scene().file.empty()) files.push_back(state_.editor.scene().file);
    saves_watched_ = state_.files.saved;
    watch_.emplace(std::move(files), wake_);
}

}  // namespace gnomon
