#include <list>

#include "app/commands/commands.h"
#include "app/commands/interruption.h"
#include "app/commands/mpi_peers.h"
#include "app/commands/options/choice_names.h"
#include "app/commands/output/legend_output.h"
#include "app/commands/output/sun_output.h"
#include "app/commands/session.h"
#include "engine/formats/picture_files.h"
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

Settings settings_to_render(const Options& options, const Scene& scene) {
    constexpr uint32_t as_many_as_fit = 1U << 20U;
    Settings settings = settings_from(options, scene);
    if (options.seconds && !options.fields.given(&Presentation::samples)) settings.samples = as_many_as_fit;
    if (!traces_paths(settings) && (settings.look.denoise || options.fields.given(&Transport::bounces) ||
                                    options.fields.given(&Camera::aperture).value_or(0) > 0)) {
        warn("--denoise, --bounces and --aperture do nothing without --mode path and the shaded view");
    }
    return settings;
}

/// A device that cannot take the scene is left out, as long as another can.
std::list<RenderSession> start_sessions(const Options& options, const Scene& scene, std::span<const Device> devices) {
    std::list<RenderSession> sessions;
    for (const Device& device : devices) {
        try {
            sessions.emplace_back(device, scene, session_config(options));
        } catch (const Error& error) {
            if (sessions.empty() && &device == &devices.back()) throw;
            warn(fmt::format("device {} ({}) is left out: {}", device.index, device.name, error.what()));
        }
    }
    return sessions;
}

Rendering render(const Options& options, const Scene& scene, const Settings& settings, StillForm form,
                 std::span<const Device> devices, Peers* peers) {
    Rendering rendering{.ranks = peers ? peers->count() : 1};
    std::list<RenderSession> sessions = start_sessions(options, scene, devices);
    std::vector<Renderer*> renderers;
    for (RenderSession& session : sessions) {
        renderers.push_back(&session.renderer());
        rendering.devices.push_back(session.device().name);
    }

    const Interruption interruption;
    {
        ProgressBar bar;
        const Stopwatch watch;
        const auto show = [&](double share) {
            if (!peers || peers->rank() == 0) bar.show(share);
        };
        rendering.still = render_still(renderers, settings, options.picture(), form,
                                       {show, options.seconds, &interruption.has_come(), peers});
        rendering.ms = watch.ms();
        rendering.was_interrupted = interruption.has_come();
    }
    return rendering;
}

StillForm form_for(std::string_view extension, const Settings& settings) {
    if (extension == ".png") return StillForm::for_eye;
    return extension == ".exr" && settings.view == View::shaded ? StillForm::layered : StillForm::linear;
}

/// Of the view, and then of the one that it is compared with.
std::vector<Legend> legends_for(const Settings& settings, const Scene& scene, const Still& still) {
    std::vector<Legend> legends{legend_for(settings.view, settings, scene, bounds_of(scene), still.blockers)};
    if (settings.compare)
        legends.push_back(legend_for(*settings.compare, settings, scene, bounds_of(scene), still.blockers));
    return legends;
}

void write(const Options& options, std::string_view extension, const Still& still) {
    if (extension == ".png") return write_png(options.output, still.size, still.rgba);
    if (extension == ".npy") return write_npy(options.output, still.size, still.channels, still.values);
    if (still.depth.empty()) return write_exr(options.output, still.size, still.channels, still.values);
    std::vector<ExrLayer> layers{{"", "RGB", still.values},
                                 {"albedo", "RGB", still.albedo},
                                 {"normal", "XYZ", still.normal},
                                 {"depth", "Z", still.depth}};
    if (options.transparent) layers.push_back({"", "A", still.coverage});
    write_exr(options.output, still.size, layers);
}

void report_as_json(const Options& options, const Settings& settings, const Rendering& rendering,
                    const std::vector<Legend>& legends) {
    const Still& still = rendering.still;
    std::vector<Json> devices;
    for (size_t i = 0; i < still.shares.size(); ++i)
        devices.push_back(Json::object({{"name", rendering.devices[i]}, {"samples", still.shares[i]}}));
    print_json({{"output", options.output.string()},
                {"size", still.size},
                {"view", info_of(settings.view).name},
                {"mode", choice_name(settings.transport.mode)},
                {"samples", still.samples},
                {"interrupted", rendering.was_interrupted},
                {"denoiser", still.denoiser.empty() ? Json() : Json(still.denoiser)},
                {"device", rendering.devices.front()},
                {"devices", devices},
                {"ranks", rendering.ranks},
                {"render_ms", rendering.ms},
                {"samples_per_s", 1000 * still.samples / rendering.ms},
                {"place", place_as_json(placed_sun(settings))},
                {"legends", json_list(legends, json_of)}});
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
        fmt::print(stderr, "  {:>8} on {}\n", still.shares[i], devices[i]);
    if (const Light* sun = placed_sun(settings))
        fmt::print(stderr, "The sun is that of {}\n", moment_text(*sun->place));
    // The other kinds of file hold values, not colours.
    if (still.rgba.empty()) return;
    for (const Legend& legend : legends) print_legend(legend);
}

}  // namespace

void run_render(const Options& options) {
    const std::unique_ptr<Peers> peers = join_peers();
    const bool writes = !peers || peers->rank() == 0;
    const std::string extension =
        writes ? require_output(options.output, {".png", ".exr", ".npy"}) : lower_extension(options.output);
    if (writes) require_room_for(options.output, options.picture());
    if (options.legend && extension != ".png") throw UsageError("--legend is drawn into a PNG file only");
    const Scene scene = open_scene(options);
    const Settings settings = settings_to_render(options, scene);

    Rendering rendering;
    const auto render_on = [&](std::span<const Device> some) {
        rendering = render(options, scene, settings, form_for(extension, settings), some, peers.get());
    };
    const std::vector<Device> devices = list_devices();
    if (names_several(options.device)) {
        render_on(choose_devices(devices, options.device));
    } else {
        on_first_that_builds(
            candidates_for(devices, options),
            [&](const Device& one) {
                render_on({&one, 1});
            },
            warn);
    }
    for (const std::string& warning : rendering.still.warnings) warn(warning);
    if (!writes) return;

    const std::vector<Legend> legends = legends_for(settings, scene, rendering.still);
    for (size_t i = 0; options.legend && i < legends.size(); ++i)
        draw_legend(legends[i], i == 0 ? Corner::top_left : Corner::top_right, rendering.still);
    write(options, extension, rendering.still);
    if (options.json) report_as_json(options, settings, rendering, legends);
    if (!options.json || rendering.was_interrupted) report(options, settings, rendering, legends);
}

}  // namespace gnomon
