#include "app/commands/commands.h"
#include "app/commands/engine.h"
#include "app/commands/json_output.h"
#include "engine/formats/picture_files.h"
#include "engine/render/still.h"
#include "engine/support/files.h"

namespace gnomon {

void run_render(const Options& options) {
    const std::string extension = lower_extension(options.output);
    if (extension != ".png" && extension != ".exr" && extension != ".npy") {
        throw UsageError(
            fmt::format("cannot write {}: the name must end in .png, .exr or .npy", options.output.string()));
    }
    require_writable(options.output);
    const Scene scene = open_scene(options);
    const Settings settings = settings_from(options, scene);
    Engine engine(options, scene);

    const Stopwatch watch;
    const Still still = [&] {
        ProgressBar bar;
        const StillForm form = extension == ".png" ? StillForm::for_eye : StillForm::linear;
        return render_still(engine.renderer, settings, options.picture(), form, [&](double share) { bar.show(share); });
    }();
    const double render_ms = watch.ms();

    if (extension == ".png") {
        write_png(options.output, still.size, still.rgba);
    } else {
        (extension == ".exr" ? write_exr : write_npy)(options.output, still.size, still.channels, still.values);
    }
    const std::string& device = engine.context.device().name;
    if (options.json) {
        print_json({{"output", options.output.string()},
                    {"size", json_of(still.size)},
                    {"view", info_of(settings.view).name},
                    {"samples", still.samples},
                    {"device", device},
                    {"render_ms", render_ms}});
    } else {
        fmt::print(stderr, "Wrote {}: {}x{}, {} sample{} in {:.2f} s on {}\n", options.output.string(),
                   still.size.width, still.size.height, still.samples, still.samples == 1 ? "" : "s", render_ms / 1000,
                   device);
    }
}

}  // namespace gnomon
