#include <future>

#include "app/commands/commands.h"
#include "app/commands/interruption.h"
#include "app/commands/kernel_output.h"
#include "app/commands/legend_output.h"
#include "app/commands/mpi_peers.h"
#include "app/commands/render/renderers.h"
#include "app/commands/render/sequence.h"
#include "app/commands/render/video.h"
#include "app/picture/annotations.h"
#include "app/picture/picture_file.h"
#include "engine/options/session.h"
#include "engine/results/sun.h"
#include "engine/support/console.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

struct Rendering {
    Still still;
    std::vector<std::string> devices;
    uint32_t ranks = 1;
    double ms = 0;
    bool was_interrupted = false;
};

Rendering render(const Options& options, const Settings& settings, StillForm form, const Renderers& renderers,
                 Peers* peers) {
    Rendering rendering{.devices = renderers.names, .ranks = peers ? peers->count() : 1};
    const Interruption interruption;
    ProgressBar bar;
    const Stopwatch watch;
    const auto show = [&](double fraction_done) {
        if (!peers || peers->rank() == 0) bar.show(fraction_done);
    };
    rendering.still = render_still(renderers.all, settings, options.picture(), form,
                                   {show, options.seconds, &interruption.is_requested(), peers});
    rendering.ms = watch.ms();
    rendering.was_interrupted = interruption.is_requested();
    return rendering;
}

void report_as_json(const Options& options, const Settings& settings, const Rendering& rendering,
                    const std::vector<Legend>& legends) {
    const Still& still = rendering.still;
    std::vector<Json> devices;
    for (size_t i = 0; i < still.samples_by_device.size(); ++i)
        devices.push_back(Json::object({{"name", rendering.devices[i]}, {"samples", still.samples_by_device[i]}}));
    print_json({{"output", options.output.string()},
                {"size", still.size},
                {"view", info_of(settings.view).name},
                {"mode", mode_names.at(static_cast<size_t>(settings.transport.mode))},
                {"samples", still.samples},
                {"exposure", still.exposure},
                {"camera", settings.camera},
                {"interrupted", rendering.was_interrupted},
                {"denoiser", still.denoiser.empty() ? Json() : Json(still.denoiser)},
                {"device", rendering.devices.front()},
                {"devices", devices},
                {"ranks", rendering.ranks},
                {"render_ms", rendering.ms},
                {"samples_per_s", 1000 * still.samples / still.sampling_ms},
                {"place", place_as_json(placed_sun(settings))},
                {"kernel", json_of(settings.kernel)},
                {"faulty_pixels", faulty_pixels_as_json(still.summary, options, settings)},
                {"legends", json_list(legends, [](const Legend& legend) { return json_of(legend); })}});
}

void report(const Options& options, const Settings& settings, const Rendering& rendering,
            const std::vector<Legend>& legends) {
    const Still& still = rendering.still;
    const std::vector<std::string>& devices = rendering.devices;
    std::string where = devices.size() == 1 ? devices.front() : fmt::format("{} devices", devices.size());
    if (rendering.ranks > 1) where = fmt::format("{} ranks", rendering.ranks);
    fmt::print(stderr, "{}Wrote {}: {}x{}, {} sample{} in {:.2f} s on {}\n",
               rendering.was_interrupted ? "Interrupted. " : "", options.output.string(), still.size.width,
               still.size.height, still.samples, still.samples == 1 ? "" : "s", rendering.ms / 1000, where);
    for (size_t i = 0; devices.size() > 1 && i < devices.size(); ++i)
        fmt::print(stderr, "  {:>8} on {}\n", still.samples_by_device[i], devices[i]);
    if (const Light* sun = placed_sun(settings))
        fmt::print(stderr, "The sun is that of {}, at {} with {}\n", moment_text(*sun->place), place_text(*sun->place),
                   north_text(*sun->place));
    // Only 8-bit pictures need a legend. The other file formats hold values, not colours.
    if (still.rgba.empty()) return;
    for (const Legend& legend : legends) print_legend(legend);
}

}  // namespace

void run_render(const Options& options) {
    const std::unique_ptr<Peers> peers = join_peers();
    if (options.sequence) return render_sequence(options, peers.get());
    if (options.count) throw UsageError("--count needs --sequence clip, turntable or day");
    if (is_video(options.output)) throw UsageError("a video needs --sequence clip, turntable or day");
    const bool writes = !peers || peers->rank() == 0;
    const std::string extension =
        writes ? require_output(options.output, picture_extensions) : lower_extension(options.output);
    if (writes) require_picture_fits(options.output, options.picture(), options.transparent);
    if (options.legend && form_for(extension, {}) != StillForm::for_eye)
        throw UsageError("--legend is drawn into a PNG or JPEG file only");
    const DevicePreload preload = preload_device(options);
    const Scene scene = open_scene(options);
    Settings settings = settings_to_render(options, scene, warn);

    Rendering rendering;
    std::future<void> written;
    with_renderers(options, scene, settings, [&](const Renderers& renderers) {
        rendering = render(options, settings, form_for(extension, settings), renderers, peers.get());
        for (const std::string& warning : rendering.still.warnings) warn(warning);
        if (!writes) return;
        // The file is written while the devices close.
        written = std::async(std::launch::async, [&] {
            if (options.legend) annotate(rendering.still, settings, scene);
            write_picture(options.output, rendering.still, options.transparent);
        });
    });
    if (!writes) return;
    note_silent_printf(settings);
    for (const std::string& sentence : rendering.still.summary.sentences()) warn(sentence);
    written.get();

    const std::vector<Legend> legends = legends_of(rendering.still, settings, scene);
    if (options.json) report_as_json(options, settings, rendering, legends);
    if (!options.json || rendering.was_interrupted) report(options, settings, rendering, legends);
}

}  // namespace gnomon
