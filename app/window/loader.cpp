#include "app/window/loader.h"

#include "app/window/opening.h"
#include "app/window/recent_files.h"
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
    if (!job_ && files.reloads && watch_ && watch_->take_change()) start(state_.scene.file, true);

    files.loading.reset();
    if (!job_) return;
    if (is_ready(job_->scene)) return finish(*std::exchange(job_, {}));
    const std::lock_guard lock(job_->mutex);
    files.loading = job_->progress;
}

void Loader::start(const std::filesystem::path& file, bool is_reload) {
    cancel();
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
    try {
        Scene scene = job.scene.get();
        if (is_environment_file(job.file)) return show_environment(state_, scene.environment.value().map);
        if (job.is_reload) carry_edits(state_.scene, scene);
        upload_(scene);
        if (job.is_reload) {
            show_reloaded(state_, std::move(scene));
        } else {
            Settings settings = settings_for_opened(state_, scene);
            show_scene(state_, std::move(scene), std::move(settings));
            state_.files.recent = note_recent_file(job.file);
        }
        watch();
    } catch (const std::bad_alloc&) {
        state_.notices.add({Severity::error, "The scene stays as it was",
                            job.file.string() + " needs more main memory than there is."});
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
