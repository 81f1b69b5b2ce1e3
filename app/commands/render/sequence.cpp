#include "app/commands/render/sequence.h"

#include "app/commands/interruption.h"
#include "app/commands/kernel_output.h"
#include "app/commands/render/renderers.h"
#include "app/commands/render/shots.h"
#include "app/commands/render/video.h"
#include "app/commands/render/write_queue.h"
#include "app/picture/annotations.h"
#include "app/picture/picture_file.h"
#include "engine/options/session.h"
#include "engine/render/session/device_scheduler.h"
#include "engine/render/session/exposure_meter.h"
#include "engine/results/json.h"
#include "engine/support/console.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

/// Replaces the last run of # in the file name with the zero-padded number.
fs::path numbered(const fs::path& pattern, uint32_t number) {
    const std::string name = pattern.filename().string();
    const size_t last = name.rfind('#');
    if (last == std::string::npos) {
        throw UsageError(
            fmt::format("a sequence needs # in the file's name for each picture's number, such as {}_###{}, or a "
                        "name that ends in .mp4, .webm or .gif",
                        pattern.stem().string(), pattern.extension().string()));
    }
    const size_t first = name.find_last_not_of('#', last) + 1;
    return pattern.parent_path() /
           fmt::format("{}{:0{}}{}", name.substr(0, first), number, last + 1 - first, name.substr(last + 1));
}

/// Makes the checks of the output that are possible before the scene is read.
void require_sequence_output(const Options& options) {
    const fs::path first = is_video(options.output) ? options.output : numbered(options.output, 0);
    std::vector<std::string_view> extensions = picture_extensions;
    extensions.insert(extensions.end(), {".mp4", ".webm", ".gif"});
    const std::string extension = require_output(first, extensions);
    require_picture_fits(first, options.picture(), options.transparent);
    if (options.legend && form_for(extension, {}) != StillForm::for_eye)
        throw UsageError("--legend is drawn into a PNG or JPEG file, or a video, only");
    if (is_video(first)) Video::require_encoder(first, options.transparent);
}

void require_numbered_outputs(const Options& options, const Scene& scene, uint32_t count) {
    std::vector<fs::path> existing;
    for (uint32_t number = 0; number < count; ++number) {
        const fs::path file = numbered(options.output, number);
        if (std::error_code unknown; fs::exists(file, unknown)) existing.push_back(file);
    }
    require_inputs_kept(options, scene, existing);
    for (const fs::path& file : existing) require_writable(file);
}

struct Outcome {
    uint32_t pictures = 0;
    uint32_t samples = 0;
    double ms = 0;
    std::vector<std::string> devices;
    bool was_interrupted = false;
    FilmSummary summary;  ///< of all pictures together
    std::optional<uint32_t> first_faulty;
};

/// An interruption drops the picture that is being rendered, and keeps the finished ones.
Outcome render_shots(const Options& options, const Shots& shots, Renderers& renderers, Peers* peers) {
    const bool writes = peers == nullptr || peers->rank() == 0;
    std::optional<Video> video;
    if (writes && is_video(options.output))
        video.emplace(options.output, options.picture(), shots.frame_rate(), options.transparent);
    Outcome outcome{.devices = renderers.names};
    std::set<std::string> warnings;
    const Interruption interruption;
    // One picture is encoded on all cores. A few at once keep those busy while a file is flushed to the disk.
    WriteQueue queue(video ? 1 : 4);
    DeviceScheduler scheduler(renderers.all);
    ProgressBar bar;
    const Stopwatch watch;
    // All pictures share one exposure, or a video would flicker and a day's dusk would not get dark.
    const float adaptation =
        metered_adaptation(*renderers.all.front(), shots.at(shots.count() / 2).settings, options.picture());
    for (; outcome.pictures < shots.count(); ++outcome.pictures) {
        const Shot shot = shots.at(outcome.pictures);
        for (RenderSession& session : renderers.sessions)
            session.render_device().change_scene({.playhead = shot.playhead});
        const auto show = [&](double fraction_done) {
            if (writes) bar.show((outcome.pictures + fraction_done) / shots.count());
        };
        Still still = render_still(scheduler, shot.settings, options.picture(),
                                   form_for(lower_extension(options.output), shot.settings),
                                   {show, options.seconds, &interruption.is_requested(), peers, adaptation});
        const uint32_t should_continue = interruption.is_requested() ? 0 : 1;
        outcome.was_interrupted = (peers != nullptr ? peers->all_reduce_min(should_continue) : should_continue) == 0;
        if (outcome.was_interrupted) break;
        for (const std::string& warning : still.warnings) {
            if (warnings.insert(warning).second) warn(warning);
        }
        outcome.samples = still.samples;
        if (!writes) continue;
        outcome.summary.add(still.summary);
        if (!outcome.first_faulty && !still.summary.sentences().empty()) outcome.first_faulty = outcome.pictures;
        if (options.legend) annotate(still, shot.settings, renderers.sessions.front().scene());
        const size_t bytes = still.bytes();
        queue.add(bytes, [&options, &video, number = outcome.pictures, still = std::move(still)] {
            video ? video->add(still.rgba)
                  : write_picture(numbered(options.output, number), still, options.transparent);
        });
    }
    queue.finish();
    if (outcome.pictures == 0) fail("it was interrupted before the first picture was done, and nothing is written");
    if (video) video->finish();
    outcome.ms = watch.ms();
    return outcome;
}

void report(const Options& options, const Settings& settings, const Shots& shots, const Outcome& outcome) {
    note_silent_printf(settings);
    for (const std::string& sentence : outcome.summary.sentences())
        warn(fmt::format("from picture {} on, {}", outcome.first_faulty.value_or(0), sentence));
    const Size size = options.picture();
    if (options.json) {
        std::vector<double> steps;
        for (uint32_t number = 0; number < outcome.pictures; ++number) steps.push_back(shots.step_at(number));
        print_json({{"output", options.output.string()},
                    {"size", size},
                    {"sequence", sequence_names.at(static_cast<size_t>(options.sequence.value()))},
                    {"count", outcome.pictures},
                    {"steps", steps},
                    {"samples", outcome.samples},
                    {"interrupted", outcome.was_interrupted},
                    {"device", outcome.devices.front()},
                    {"kernel", json_of(settings.kernel)},
                    {"faulty_pixels", faulty_pixels_as_json(outcome.summary, options, settings)},
                    {"render_ms", outcome.ms}});
        if (!outcome.was_interrupted) return;
    }
    fmt::print(
        stderr, "{}Wrote {}: {} picture{} of {}x{} in {:.2f} s on {}\n", outcome.was_interrupted ? "Interrupted. " : "",
        options.output.string(), outcome.pictures, outcome.pictures == 1 ? "" : "s", size.width, size.height,
        outcome.ms / 1000,
        outcome.devices.size() == 1 ? outcome.devices.front() : fmt::format("{} devices", outcome.devices.size()));
}

}  // namespace

void render_sequence(const Options& options, Peers* peers) {
    const bool writes = peers == nullptr || peers->rank() == 0;
    if (options.sequence == Sequence::clip && options.at)
        throw UsageError("--at holds one moment, and --sequence clip plays them all; leave one out");
    const DevicePreload preload = preload_device(options);
    if (writes) require_sequence_output(options);
    const Scene scene = open_scene(options);
    Settings settings = settings_to_render(options, scene, warn);
    const Shots shots(options, scene, settings);
    if (writes && !is_video(options.output)) require_numbered_outputs(options, scene, shots.count());
    Outcome outcome;
    with_renderers(options, scene, settings, [&](Renderers& renderers) {
        // The devices may have refused some of the scene file's launches.
        outcome = render_shots(options, Shots(options, scene, settings), renderers, peers);
    });
    if (writes) report(options, settings, shots, outcome);
}

}  // namespace gnomon
