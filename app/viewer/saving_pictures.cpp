#include "app/viewer/saving_pictures.h"

#include <algorithm>

#include "app/picture/annotations.h"
#include "app/picture/picture_file.h"
#include "app/ui/overlays/probe_marks.h"
#include "app/viewer/saving.h"
#include "app/viewport/prober.h"
#include "engine/render/film/regions.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

/// Probes the pin again, since which parts of its rays are hidden depends on the picture's size and shape.
void paint_probe(Still& still, Renderer& renderer, const Settings& settings, const ProbeRequest& probe) {
    Prober prober(renderer);
    prober.update({.settings = settings, .picture = still.size, .probe = probe});
    const double scale = std::max(std::min(still.size.width, still.size.height) / 720.0, 1.0);
    Marks marks = probe_marks(prober.result(), settings, still.size, scale);
    add_verdict_label(marks, prober.result(), settings, still.size);
    const std::vector<uint8_t> plain = still.rgba;
    paint_marks(still, marks);
    // The marks are placed for the camera, and so are taken off the light's view again.
    for (const Region& region : Regions(settings, still.size, {0, still.size.height})) {
        const Tile& tile = region.pixels;
        for (size_t y = tile.y; region.view == View::light && y < tile.y + tile.size.height; ++y) {
            const size_t first = 4 * (y * still.size.width + tile.x);
            std::copy_n(&plain[first], 4 * tile.size.width, &still.rgba[first]);
        }
    }
}

void start(ViewerState& state, RenderJob& job, const std::filesystem::path& file, const PictureForm& form,
           const ViewRequest& shown) {
    state.workspace.picture_form.reset();
    Settings settings = with_running_kernel(state.editor.posed_settings(), state.status.kernels);
    settings.launch = state.status.launch;
    settings.transparent = form.is_transparent;
    const bool has_rays =
        form.has_rays && shown.probe.pin && form_for(lower_extension(file), settings) == StillForm::for_eye;
    if (has_rays) settings.highlight = shown.settings.highlight;
    const ProbeRequest probe = has_rays ? shown.probe : ProbeRequest();
    const float adaptation = state.status.frame.adaptation;
    const auto work = [&state, file, settings, form, probe, adaptation](
                          Renderer& renderer, RenderJob::Control& control) -> std::function<void()> {
        const StillForm kind = form_for(lower_extension(file), settings);
        Still still = render_still(renderer, settings, form.size, kind,
                                   {.progress = [&](double fraction_done) { control.fraction = fraction_done; },
                                    .interrupted = &control.cancelled,
                                    .adaptation = adaptation});
        if (control.cancelled) return {};
        if (probe.pin) paint_probe(still, renderer, settings, probe);
        if (form.has_legend && kind == StillForm::for_eye) annotate(still, settings, renderer.device().scene());
        write_picture(file, still, form.is_transparent);
        return [&state, file] { state.workspace.message = "Saved " + file.string(); };
    };
    job.start({file, 0, "Rendering"}, "Nothing was saved", work);
}

}  // namespace

void save_picture(ViewerState& state, RenderJob& job, const PictureForm& form, const ViewRequest& shown) {
    std::filesystem::path file = expand_home(form.path);
    if (std::count(picture_extensions.begin(), picture_extensions.end(), lower_extension(file)) == 0) file += ".png";
    require_not_among(file, state.editor.scene().sources);
    require_writable(file);
    require_picture_fits(file, form.size, form.is_transparent);
    write_or_ask(state, file, [&state, &job, file, form, shown] { start(state, job, file, form, shown); });
}

}  // namespace gnomon
