#include "app/viewer/picture_saver.h"

#include <algorithm>

#include "app/picture/annotations.h"
#include "app/picture/picture_file.h"
#include "app/viewer/saving.h"
#include "engine/support/files.h"

namespace gnomon {

void PictureSaver::save(const PictureForm& form) {
    std::filesystem::path file = expand_home(form.path);
    if (std::count(picture_extensions.begin(), picture_extensions.end(), lower_extension(file)) == 0) file += ".png";
    require_not_among(file, state_.editor.scene().sources);
    require_writable(file);
    require_picture_fits(file, form.size, form.is_transparent);
    write_or_ask(state_, file, [this, file, form] { start(file, form); });
}

void PictureSaver::start(const std::filesystem::path& file, const PictureForm& form) {
    cancel();
    state_.workspace.picture_form.reset();
    job_ = std::make_shared<Job>();
    job_->file = file;
    Settings settings = state_.editor.posed_settings();
    settings.launch = state_.status.launch;
    settings.transparent = form.is_transparent;
    const auto work = [job = job_, settings, form, adaptation = state_.status.frame.adaptation](Renderer& renderer) {
        const StillForm kind = form_for(lower_extension(job->file), settings);
        Still still = render_still(renderer, settings, form.size, kind,
                                   {.progress = [&](double share) { job->fraction = share; },
                                    .interrupted = &job->cancelled,
                                    .adaptation = adaptation});
        if (job->cancelled) return;
        if (form.has_legend && kind == StillForm::for_eye) annotate(still, settings, renderer.device().scene());
        write_picture(job->file, still, form.is_transparent);
        job->is_written = true;
    };
    renderer_.post([job = job_, work](LiveView& view) {
        view.lend_renderer("Nothing was saved", work);
        job->is_over = true;
    });
}

void PictureSaver::cancel() {
    if (job_) job_->cancelled = true;
}

bool PictureSaver::step() {
    if (!job_) return false;
    state_.files.saving = {job_->file, job_->fraction, "Rendering"};
    if (!job_->is_over) return true;
    if (job_->is_written) state_.workspace.message = "Saved " + job_->file.string();
    state_.files.saving.reset();
    job_.reset();
    return true;
}

}  // namespace gnomon
