#include <algorithm>

#include "app/commands/commands.h"
#include "app/commands/kernel_output.h"
#include "engine/options/choice_names.h"
#include "engine/options/session.h"
#include "engine/render/tuning/statistics.h"
#include "engine/render/tuning/sweep.h"
#include "engine/render/tuning/trial_export.h"
#include "engine/render/tuning/tuning_store.h"
#include "engine/results/json.h"
#include "engine/support/files.h"
#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

void forget(const Options& options) {
    if (!options.output.empty() || options.no_store) throw UsageError("--forget goes with neither -o nor --no-store");
    const Device device = choose_device(list_devices(), options.device);
    warn(forget_tuning(device));
    if (options.json) return print_json({{"device", device.name}, {"driver", device.driver}, {"forgotten", true}});
    fmt::print(stderr, "{} now has no stored tuning.\n", device.name);
}

Json describe_trial(const Trial* trial) {
    if (trial == nullptr || !trial->usable()) return {};
    const KernelChoice& choice = trial->choice;
    return Json::object({{"work_group", choice.group},
                         {"stack", choice.stack ? Json(choice_name(*choice.stack)) : Json()},
                         {"walk", choice.walk ? Json(choice_name(*choice.walk)) : Json()},
                         {"defines", macros_text(choice.macros)},
                         {"median_ms", trial->median_ms()},
                         {"spread_ms", trial->spread_ms()},
                         {"full_size_ms", trial->final_ms.empty() ? Json() : Json(median(trial->final_ms))}});
}

/// The speedup of the kernel's winner over the setting in use, at the full size. Empty if nothing won.
std::optional<double> kernel_speedup(const Sweep& sweep, std::string_view kernel) {
    const Trial* chosen = sweep.chosen(kernel);
    const Trial* in_use = sweep.in_use(kernel);
    return chosen == in_use ? std::nullopt : std::optional(speedup_over(chosen->final_ms, in_use->final_ms));
}

Json describe_kernel(const Sweep& sweep, const std::string& name) {
    return Json::object({{"name", name},
                         {"best", describe_trial(sweep.best(name))},
                         {"untuned", describe_trial(sweep.untuned(name))},
                         {"in_use", describe_trial(sweep.in_use(name))},
                         {"chosen", describe_trial(sweep.chosen(name))},
                         {"speedup", kernel_speedup(sweep, name).value_or(1)}});
}

std::string setting_of(const Trial& trial) {
    const Size group = trial.choice.group.value_or(Size{});
    return fmt::format("{}x{} {}", group.width, group.height, trial.label);
}

/// Shows only times from the finals, since those of a smaller picture say little about the size that was asked for.
void print_finals(const Sweep& sweep) {
    size_t width = 0;
    for (const Trial& trial : sweep.trials()) width = std::max(width, setting_of(trial).size());
    const auto print_row = [&](std::string_view name, std::string_view role, const Trial* trial) {
        fmt::print("{:<22}{:<9}", name, role);
        if (trial == nullptr || trial->final_ms.empty()) return fmt::print("not timed");
        fmt::print("{:<{}}{:11.4f}{:11.4f}", setting_of(*trial), width, median(trial->final_ms),
                   interquartile_range(trial->final_ms));
    };
    const Size size = sweep.full_size();
    fmt::print("{:<31}{:<{}}{:>11}{:>11}\n", fmt::format("kernel, at {}x{}", size.width, size.height), "setting", width,
               "median ms", "spread");
    for (const std::string& kernel : sweep.kernels()) {
        print_row(kernel, sweep.in_use(kernel) == sweep.untuned(kernel) ? "untuned" : "stored", sweep.in_use(kernel));
        if (const std::optional<double> speedup = kernel_speedup(sweep, kernel)) {
            fmt::print("\n");
            print_row("", "chosen", sweep.chosen(kernel));
            fmt::print("   {:.2f} times as fast", *speedup);
        }
        fmt::print("\n");
    }
    if (const std::optional<double> speedup = sweep.frame_speedup())
        fmt::print("\nTogether, the frame's kernels are {:.2f} times as fast.\n", *speedup);
}

void report(const Options& options, const Sweep& sweep, const Device& device, const Tuning& tuning, double seconds,
            bool is_users_kernel) {
    const std::vector<Trial>& trials = sweep.trials();
    const auto refused = std::count_if(trials.begin(), trials.end(), [](const Trial& t) { return !t.refusal.empty(); });
    const auto rejected = std::count_if(trials.begin(), trials.end(), [](const Trial& t) { return t.differs; });
    if (rejected > 0) {
        warn(fmt::format("{} settings drew another picture and were rejected: {}", rejected,
                         is_users_kernel
                             ? "your kernel depends on its work-group, or has a fault that `gnomon check` may find"
                             : "a kernel or the driver is at fault"));
    }
    if (are_unsteady(trials)) {
        warn("the times were unsteady, which hides small gains. Tune again when nothing else uses the device");
    }
    if (options.json) {
        const auto kernel = [&](const std::string& name) { return describe_kernel(sweep, name); };
        return print_json({{"device", device.name},
                           {"driver", device.driver},
                           {"size", sweep.size()},
                           {"full_size", sweep.full_size()},
                           {"seconds", seconds},
                           {"trials", trials.size()},
                           {"refused", refused},
                           {"rejected", rejected},
                           {"kernels", json_list(sweep.kernels(), kernel)},
                           {"speedup", sweep.frame_speedup().value_or(1)},
                           {"exhaustive_up_to", tuning.exhaustive_up_to},
                           {"stored", !options.no_store}});
    }
    fmt::print("{} settings on {}, in {:.1f} s; {} of them cannot run.\n", trials.size(), device.name, seconds,
               refused);
    if (sweep.size() != sweep.full_size())
        fmt::print("The finalists were picked at {}x{}.\n", sweep.size().width, sweep.size().height);
    fmt::print("\n");
    print_finals(sweep);
    if (tuning.exhaustive_up_to > 0) {
        fmt::print("\nScenes of up to {} primitives are traced faster without the tree.\n", tuning.exhaustive_up_to);
    }
}

void tune(RenderSession& session, const Options& options, const Settings& settings, std::string_view extension) {
    const Device& device = session.device();
    print_compiler_warnings(session.renderer(), options, settings);
    if (session.scene().stated->has_table("launch"))
        warn("in this scene, what its [launch] sets comes before what is tuned");

    const Stopwatch watch;
    Sweep sweep(session.renderer(), settings, options.picture(),
                {.extra_shapes = options.shapes, .repeats = options.repeat.value_or(SweepConfig{}.repeats)});
    for (ProgressBar bar; sweep.step();) bar.show(sweep.progress());
    const double seconds = watch.ms() / 1000;

    const Tuning tuning = sweep.winners(session.render_device().tuning());
    if (!options.output.empty()) {
        const auto text_of = extension == ".csv" ? trials_as_csv : trials_as_json;
        write_file(options.output, text_of(sweep.trials(), device, sweep.size()));
    }
    // The table is printed before storing, so that it shows even if the store cannot be written. The JSON is printed
    // afterwards, because it says "stored".
    if (!options.json) report(options, sweep, device, tuning, seconds, shows_user_kernel(settings));
    const bool is_new = tuning != session.render_device().tuning();
    if (!options.no_store) session.store_tuning(tuning);
    if (options.json) return report(options, sweep, device, tuning, seconds, shows_user_kernel(settings));
    std::fflush(stdout);
    if (!is_new) return fmt::print(stderr, "\nNo setting beat those in use beyond the noise, so they stay.\n");
    if (!options.no_store) fmt::print(stderr, "\nStored in {}, and used from now on.\n", tuning_file().string());
}

}  // namespace

void run_tune(const Options& options) {
    if (options.forget) return forget(options);
    const std::string extension = options.output.empty() ? "" : require_output(options.output, {".csv", ".json"});
    const Scene scene = open_scene(options);
    Settings settings = settings_from(options, scene);
    settings.launch = {};
    with_session(options, scene, settings,
                 [&](RenderSession& session) { tune(session, options, settings, extension); });
}

}  // namespace gnomon
