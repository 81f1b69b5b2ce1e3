#include "app/viewer/saving_pictures.h"

#include <algorithm>

#include "app/picture/annotations.h"
#include "app/picture/picture_file.h"
#include "app/viewer/saving.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

void start(ViewerState& state, RenderJob& job, const std::filesystem::path& file, const PictureForm& form) {
    state.workspace.picture_form.reset();
    Settings settings = with_running_kernel(state.editor.posed_settings(), state.status.kernels);
    settings.launch = state.status.launch;
    settings.transparent = form.is_transparent;
    const float adaptation = state.status.frame.adaptation;
    const auto work = [&state, file, settings, form, adaptation](Renderer& renderer,
                                                                 RenderJob::Control& control) -> std::function<void()> {
        const StillForm kind = form_for(lower_extension(file), settings);
        Still still = render_still(renderer, settings, form.size, kind,
                                   {.progress = [&](double fraction_done) { control.fraction = fraction_done; },
                                    .interrupted = &control.cancelled,
                                    .adaptation = adaptation});
        if (control.cancelled) return {};
        if (form.has_legend && kind == StillForm::for_eye) annotate(still, settings, renderer.device().scene());
        write_picture(file, still, form.is_transparent);
        return [&state, file] { state.workspace.message = "Saved " + file.string(); };
    };
    job.start({file, 0, "Rendering"}, "Nothing was saved", work);
}

}  // namespace

void save_picture(ViewerState& state, RenderJob& job, const PictureForm& form) {
    std::filesystem::path file = expand_home(form.path);
    if (std::count(picture_extensions.begin(), picture_extensions.end(), lower_extension(file)) == 0) file += ".png";
    require_not_among(file, state.editor.scene().sources);
    require_writable(file);
    require_picture_fits(file, form.size, form.is_transparent);
    write_or_ask(state, file, [&state, &job, file, form] { start(state, job, file, form); });
}

}  // namespace gnomon
