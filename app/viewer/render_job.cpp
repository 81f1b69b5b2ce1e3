#include "app/viewer/render_job.h"

namespace gnomon {

void RenderJob::start(const FileStatus::Loading& card, std::string_view failure, const Work& work) {
    cancel();
    run_ = std::make_shared<Run>();
    run_->card = card;
    renderer_.post([run = run_, failure, work](LiveView& view) {
        view.with_renderer(failure, [&](Renderer& renderer) { run->afterwards = work(renderer, run->control); });
        run->is_over = true;
    });
}

void RenderJob::cancel() {
    if (run_) run_->control.cancelled = true;
}

bool RenderJob::step() {
    if (!run_) return false;
    run_->card.fraction = run_->control.fraction;
    state_.files.saving = run_->card;
    if (!run_->is_over) return true;
    if (run_->afterwards) run_->afterwards();
    state_.files.saving.reset();
    run_.reset();
    return true;
}

}  // namespace gnomon
