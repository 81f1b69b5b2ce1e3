#include "app/window/loader.h"

#include "app/window/opening.h"
#include "app/window/recent_files.h"
#include "app/window/saving.h"
#include "engine/formats/environment_file.h"
#include "engine/formats/load.h"

namespace gnomon {
namespace {

bool is_ready(const std::future<Scene>& scene) {
    return scene.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace

Loader::Loader(WindowState& state, Upload upload, std::function<void()> wake)
    : state_(state), upload_(std::move(upload)), wake_(std::move(wake)) {
    watch();
}

Loader::~Loader() {
    cancel();
}

void Loader::step() {
    FileState& files = state_.files;
    std::erase_if(cancelled_, [](const auto& job) { return is_ready(job->scene); });
    if (std::exchange(files.was_saved, false)) watch();
    if (std::exchange(files.cancel, false)) cancel();
    if (const auto wanted = std::exchange(files.wanted, {})) start(*wanted, false);
    if (!job_ && !arrived_ && files.reloads && watch_ && watch_->take_change()) start(state_.scene.file, true);

    files.loading.reset();
    if (job_ && is_ready(job_->scene)) finish(*std::exchange(job_, {}));
    open_arrived();
    if (!job_) return;
    const std::lock_guard lock(job_->mutex);
    files.loading = job_->progress;
}

void Loader::start(const std::filesystem::path& file, bool is_reload) {
    cancel();
    arrived_.reset();
    job_ = std::make_unique<Job>();
    job_->file = job_->progress.file = file;
    job_->is_reload = is_reload;
    job_->scene = std::async(std::launch::async, [&job = *job_] {
        if (is_environment_file(job.file)) return Scene{.environment = Environment{.map = load_environment(job.file)}};
        return load_scene(job.file, [&job](double fraction, std::string_view stage) {
            const std::lock_guard lock(job.mutex);
            job.progress.fraction = fraction;
            job.progress.stage = stage;
            return !job.cancelled;
        });
    });
}

void Loader::cancel() {
    if (!job_) return;
    job_->cancelled = true;
    cancelled_.push_back(std::move(job_));
}

void Loader::finish(Job& job) {
    guarded(job.file, [&] {
        Scene scene = job.scene.get();
        if (is_environment_file(job.file)) return show_environment(state_, scene.environment.value().map);
        if (!job.is_reload) {
            // Only now, since the user may edit while it loads, and it may turn out not to open.
            arrived_ = std::move(scene);
            return ask_before_losing_edits(state_, [](WindowState& now) { now.files.may_replace = true; });
        }
        upload_(scene);
        ++state_.scene_edits;  // so that the open one returns to the device, if the next step throws
        show_reloaded(state_, std::move(scene));
        watch();
    });
}

void Loader::open_arrived() {
    if (!arrived_ || (state_.question && !state_.files.may_replace)) return;
    const Scene scene = *std::exchange(arrived_, {});
    if (!std::exchange(state_.files.may_replace, false)) return;
    guarded(scene.file, [&] {
        Settings settings = settings_for_opened(state_, scene);
        upload_(scene);
        show_scene(state_, {scene, std::move(settings)}, scene);
        state_.files.recent = note_recent_file(scene.file);
        watch();
    });
}

void Loader::guarded(const std::filesystem::path& file, const std::function<void()>& work) {
    try {
        work();
    } catch (const std::bad_alloc&) {
        state_.notices.add(
            {Severity::error, "The scene stays as it was", file.string() + " needs more main memory than there is."});
    } catch (const std::exception& error) {
        state_.notices.add({Severity::error, "The scene stays as it was", error.what()});
    }
}

void Loader::watch() {
    std::vector<std::filesystem::path> files = state_.scene.sources;
    if (!state_.scene.file.empty()) files.push_back(state_.scene.file);
    watch_.emplace(std::move(files), wake_);
}

}  // namespace gnomon
