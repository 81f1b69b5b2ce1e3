#include <algorithm>

#include "app/commands/commands.h"
#include "engine/options/choice_names.h"
#include "engine/options/session.h"
#include "engine/render/tuning/sweep.h"
#include "engine/render/tuning/tuning_store.h"
#include "engine/results/json.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

void forget(const Options& options) {
    if (!options.output.empty() || options.no_store) throw UsageError("--forget goes with neither -o nor --no-store");
    const Device device = choose_device(list_devices(), options.device);
    warn(save_tuning(device, {}));
    if (options.json) return print_json({{"device", device.name}, {"driver", device.driver}, {"forgotten", true}});
    fmt::print(stderr, "{} now has no stored tuning.\n", device.name);
}

std::vector<std::string> kernels_of(const Sweep& sweep) {
    std::vector<std::string> kernels;
    for (const Trial& trial : sweep.trials()) {
        if (std::count(kernels.begin(), kernels.end(), trial.kernel) == 0) kernels.push_back(trial.kernel);
    }
    return kernels;
}

bool was_timed(const Trial* trial) {
    return trial != nullptr && trial->usable();
}

Json describe(const Trial* trial) {
    if (!was_timed(trial)) return {};
    const KernelChoice& choice = trial->choice;
    return Json::object({{"work_group", choice.group},
                         {"stack", choice.stack ? Json(choice_name(*choice.stack)) : Json()},
                         {"walk", choice.walk ? Json(choice_name(*choice.walk)) : Json()},
                         {"defines", macros_text(choice.macros)},
                         {"median_ms", trial->median_ms()},
                         {"spread_ms", trial->spread_ms()}});
}

std::string setting_of(const Trial& trial) {
    const Size group = trial.choice.group.value_or(Size{});
    return fmt::format("{}x{} {}", group.width, group.height, trial.label);
}

void print_table(const Sweep& sweep) {
    size_t width = 0;
    for (const Trial& trial : sweep.trials()) width = std::max(width, setting_of(trial).size());
    fmt::print("{:<31}{:<{}}{:>9}{:>9}\n", "kernel", "setting", width, "median ms", "spread");
    for (const std::string& kernel : kernels_of(sweep)) {
        const Trial* untuned = sweep.untuned(kernel);
        const Trial* chosen = sweep.chosen(kernel);
        const auto print_row = [&](std::string_view name, std::string_view role, const Trial* trial) {
            fmt::print("{:<22}{:<9}", name, role);
            if (!was_timed(trial)) return fmt::print("not timed\n");
            fmt::print("{:<{}}{:9.4f}{:9.4f}", setting_of(*trial), width, trial->median_ms(), trial->spread_ms());
            if (trial != untuned && was_timed(untuned) && trial->median_ms() > 0)
                fmt::print("   {:.2f} times as fast", untuned->median_ms() / trial->median_ms());
            fmt::print("{}\n", trial == chosen ? "   (chosen)" : "");
        };
        print_row(kernel, "untuned", untuned);
        print_row("", "best", sweep.best(kernel));
        if (chosen != untuned && chosen != sweep.best(kernel)) print_row("", "surest", chosen);
    }
}

void report(const Options& options, const Sweep& sweep, const Device& device, const Tuning& tuning, double seconds) {
    const std::vector<Trial>& trials = sweep.trials();
    const auto refused = std::count_if(trials.begin(), trials.end(), [](const Trial& t) { return !t.refusal.empty(); });
    const auto rejected = std::count_if(trials.begin(), trials.end(), [](const Trial& t) { return t.differs; });
    if (rejected > 0) {
        warn(fmt::format("{} settings drew another picture and were rejected: a kernel or the driver is at fault",
                         rejected));
    }
    if (are_unsteady(trials)) {
        warn("the times were unsteady, which hides small gains. Tune again when nothing else uses the device");
    }
    if (options.json) {
        const auto kernel = [&](const std::string& name) {
            return Json::object({{"name", name},
                                 {"best", describe(sweep.best(name))},
                                 {"untuned", describe(sweep.untuned(name))},
                                 {"chosen", describe(sweep.chosen(name))}});
        };
        return print_json({{"device", device.name},
                           {"driver", device.driver},
                           {"size", sweep.size()},
                           {"seconds", seconds},
                           {"trials", trials.size()},
                           {"refused", refused},
                           {"rejected", rejected},
                           {"kernels", json_list(kernels_of(sweep), kernel)},
                           {"exhaustive_up_to", tuning.exhaustive_up_to},
                           {"stored", !options.no_store}});
    }
    fmt::print("{} settings on {} at {}x{}, in {:.1f} s; {} of them cannot run.\n\n", trials.size(), device.name,
               sweep.size().width, sweep.size().height, seconds, refused);
    print_table(sweep);
    if (tuning.exhaustive_up_to > 0) {
        fmt::print("\nScenes of up to {} primitives are traced faster without the tree.\n", tuning.exhaustive_up_to);
    }
}

void tune(RenderSession& session, const Options& options, const Settings& settings, std::string_view extension) {
    const Device& device = session.device();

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
    // A person still gets the table if the store cannot be written. A script is told nothing that is not yet true.
    if (!options.json) report(options, sweep, device, tuning, seconds);
    const bool is_new = tuning != session.render_device().tuning();
    if (!options.no_store) session.store_tuning(tuning);
    if (options.json) return report(options, sweep, device, tuning, seconds);
    std::fflush(stdout);
    if (!is_new) return fmt::print(stderr, "\nNo setting beat those in use beyond the noise, so they stay.\n");
    if (!options.no_store) fmt::print(stderr, "\nStored in {}, and used from now on.\n", tuning_file().string());
}

}  // namespace

void run_tune(const Options& options) {
    if (options.forget) return forget(options);
    const std::string extension = options.output.empty() ? "" : require_output(options.output, {".csv", ".json"});
    const Scene scene = open_scene(options);
    const Settings settings = settings_from(options, scene);
    with_session(options, scene, [&](RenderSession& session) { tune(session, options, settings, extension); });
}

}  // namespace gnomon
