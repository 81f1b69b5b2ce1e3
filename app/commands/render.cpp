#include "app/commands/commands.h"
#include "app/commands/engine.h"
#include "app/commands/legend_output.h"
#include "engine/formats/picture_files.h"
#include "engine/render/still.h"

namespace gnomon {
namespace {

/// Of the view, and then of the one that it is compared with.
std::vector<Legend> legends_for(const Settings& settings, const Scene& scene) {
    std::vector<Legend> legends{legend_for(settings.view, settings, scene, bounds_of(scene))};
    if (settings.compare) legends.push_back(legend_for(*settings.compare, settings, scene, bounds_of(scene)));
    return legends;
}

void report(const Options& options, const Settings& settings, const Still& still, const std::vector<Legend>& legends,
            const std::string& device, double render_ms) {
    if (options.json) {
        return print_json({{"output", options.output.string()},
                           {"size", still.size},
                           {"view", info_of(settings.view).name},
                           {"samples", still.samples},
                           {"device", device},
                           {"render_ms", render_ms},
                           {"legends", json_list(legends, json_of)}});
    }
    fmt::print(stderr, "Wrote {}: {}x{}, {} sample{} in {:.2f} s on {}\n", options.output.string(), still.size.width,
               still.size.height, still.samples, still.samples == 1 ? "" : "s", render_ms / 1000, device);
    // The other kinds of file hold values, not colours.
    if (still.rgba.empty()) return;
    for (const Legend& legend : legends) print_legend(legend);
}

}  // namespace

void run_render(const Options& options) {
    const std::string extension = require_output(options.output, {".png", ".exr", ".npy"});
    if (options.legend && extension != ".png") throw UsageError("--legend is drawn into a PNG file only");
    const Scene scene = open_scene(options);
    const Settings settings = settings_from(options, scene);
    Engine engine(options, scene);

    const Stopwatch watch;
    Still still = [&] {
        ProgressBar bar;
        const StillForm form = extension == ".png" ? StillForm::for_eye : StillForm::linear;
        return render_still(engine.renderer, settings, options.picture(), form, [&](double share) { bar.show(share); });
    }();
    const double render_ms = watch.ms();

    const std::vector<Legend> legends = legends_for(settings, scene);
    for (size_t i = 0; options.legend && i < legends.size(); ++i) {
        draw_legend(legends[i], i == 0 ? Corner::top_left : Corner::top_right, still);
    }
    if (extension == ".png") {
        write_png(options.output, still.size, still.rgba);
    } else {
        (extension == ".exr" ? write_exr : write_npy)(options.output, still.size, still.channels, still.values);
    }
    report(options, settings, still, legends, engine.context.device().name, render_ms);
}

}  // namespace gnomon
