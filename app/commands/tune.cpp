#include <algorithm>

#include "app/commands/commands.h"
#include "app/commands/kernel_output.h"
#include "app/commands/race.h"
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
                         {"full_size_ms", trial->final_ms.empty() ? Json() : Json(median(trial->final_ms))},
                         {"reasons", reasons_as_json(trial->reasons)}});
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

void print_reasons(const Sweep& sweep) {
    for (const std::string& kernel : sweep.kernels()) {
        const Trial* chosen = sweep.chosen(kernel);
        if (chosen == nullptr || !chosen->usable() || chosen->reasons.empty()) continue;
        if (const Reason& first = chosen->reasons.front(); first.kind != ReasonKind::none)
            fmt::print("\n{}: {}. {}\n", kernel, title_of(first.kind), first.sentence);
    }
}

size_t count_of(const Sweep& sweep, const std::function<bool(const Trial&)>& counts) {
    return static_cast<size_t>(std::count_if(sweep.trials().begin(), sweep.trials().end(), counts));
}

void warn_of_failures(const Sweep& sweep, bool is_users_kernel) {
    const Trial* rejected = nullptr;
    const Trial* crashed = nullptr;
    for (const Trial& trial : sweep.trials()) {
        if (trial.differs() && (rejected == nullptr || trial.difference.largest > rejected->difference.largest))
            rejected = &trial;
        if (!trial.fault.empty() && !trial.is_presumed && crashed == nullptr) crashed = &trial;
    }
    if (rejected != nullptr) {
        warn(fmt::format("{} settings drew another picture and were rejected, such as {} of {}. {} {}",
                         count_of(sweep, &Trial::differs), choice_text(rejected->choice), rejected->kernel,
                         rejected->difference.sentence(),
                         is_users_kernel ? "If your kernel may depend on its work-group, give a --tolerance; "
                                           "otherwise `gnomon check` may find the fault"
                                         : "A kernel or the driver is at fault"));
    }
    if (crashed != nullptr) {
        warn(fmt::format("{} settings fail, such as {}. {}",
                         count_of(sweep, [](const Trial& trial) { return !trial.fault.empty(); }),
                         choice_text(crashed->choice), crashed->fault));
    }
}

void report(const Options& options, const Sweep& sweep, const Device& device, const Tuning& tuning, double seconds) {
    const std::vector<Trial>& trials = sweep.trials();
    const size_t refused = count_of(sweep, [](const Trial& trial) { return !trial.refusal.empty(); });
    const size_t tried = count_of(sweep, [](const Trial& trial) {
        return !trial.ms.empty() || trial.differs() || (!trial.fault.empty() && !trial.is_presumed);
    });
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
                           {"tried", tried},
                           {"rejected", count_of(sweep, &Trial::differs)},
                           {"faults", count_of(sweep, [](const Trial& trial) { return !trial.fault.empty(); })},
                           {"kernels", json_list(sweep.kernels(), kernel)},
                           {"speedup", sweep.frame_speedup().value_or(1)},
                           {"exhaustive_up_to", tuning.exhaustive_up_to},
                           {"stored", !options.no_store}});
    }
    fmt::print("{} settings were tried on {}, in {:.2f} s.\n", tried, device.name, seconds);
    if (sweep.size() != sweep.full_size())
        fmt::print("The finalists were picked at {}x{}.\n", sweep.size().width, sweep.size().height);
    fmt::print("\n");
    print_finals(sweep);
    print_reasons(sweep);
    if (tuning.exhaustive_up_to > 0) {
        fmt::print("\nScenes of up to {} primitives are traced faster without the tree.\n", tuning.exhaustive_up_to);
    }
}

void conclude(RenderSession& session, const Options& options, const Sweep& sweep, std::string_view extension,
              double seconds) {
    const Device& device = session.device();
    const Tuning tuning = sweep.winners(session.render_device().tuning());
    if (!options.output.empty()) {
        const auto text_of = extension == ".csv" ? trials_as_csv : trials_as_json;
        write_file(options.output, text_of(sweep.trials(), device, sweep.size()));
    }
    const auto is_timed = [&](const std::string& kernel) { return sweep.best(kernel) != nullptr; };
    if (std::none_of(sweep.kernels().begin(), sweep.kernels().end(), is_timed)) throw Error(sweep.failure());
    if (!sweep.failure().empty()) warn("the sweep ended early: " + sweep.failure());
    // The table is printed before storing, so that it shows even if the store cannot be written. The JSON is printed
    // afterwards, because it says "stored".
    if (!options.json) report(options, sweep, device, tuning, seconds);
    const bool is_new = tuning != session.render_device().tuning();
    if (!options.no_store) session.store_tuning(tuning);
    if (options.json) return report(options, sweep, device, tuning, seconds);
    std::fflush(stdout);
    if (!is_new) return fmt::print(stderr, "\nNo setting beat those in use beyond the noise, so they stay.\n");
    if (!options.no_store) fmt::print(stderr, "\nStored in {}, and used from now on.\n", tuning_file().string());
}

/// Profiles the settings whose reasons are reported by name.
void measure_reasons(Sweep& sweep, Renderer& renderer, bool reports_all) {
    try {
        for (const std::string& kernel : sweep.kernels()) {
            for (const Trial* trial :
                 {sweep.chosen(kernel), sweep.best(kernel), sweep.in_use(kernel), sweep.untuned(kernel)}) {
                if (trial != nullptr && (reports_all || trial == sweep.chosen(kernel)))
                    sweep.measure_reasons(renderer, *trial);
            }
        }
    } catch (const Error& error) {
        warn(fmt::format("the reasons could not be measured: {}", error.what()));
    }
}

/// Runs the sweep to its end, and says whether it got there. If not, a setting has crashed the session.
bool finish(Sweep& sweep) {
    try {
        for (ProgressBar bar; sweep.step();) bar.show(sweep.progress());
        return true;
    } catch (const KernelFault&) {
        return false;
    }
}

}  // namespace

void run_tune(const Options& options) {
    if (options.forget) return forget(options);
    const std::string extension = options.output.empty() ? "" : require_output(options.output, {".csv", ".json"});
    const DevicePreload preload = preload_device(options);
    const Scene scene = open_scene(options);
    const Settings settings = settings_from(options, scene);
    if (options.tolerance > 0 && !shows_user_kernel(settings) && options.challenger.empty())
        throw UsageError("--tolerance is for a kernel of your own; add --kernel FILE.cl");
    if (!options.challenger.empty()) return run_race(options, scene, settings);
    if (!options.baseline.empty()) throw UsageError("--baseline needs --race");
    if (scene.stated->has_table("launch")) warn("in this scene, what its [launch] sets comes before what is tuned");

    std::unique_ptr<Sweep> interrupted;
    Stopwatch watch;
    const auto tune = [&](RenderSession& session) {
        // The sweep holds buffers of the session, unless that has crashed.
        std::unique_ptr<Sweep> sweep = std::move(interrupted);
        if (sweep) {
            sweep->resume(session.renderer());
        } else {
            print_compiler_warnings(session.renderer(), options, settings);
            watch = {};
            sweep = std::make_unique<Sweep>(session.renderer(), settings, options.picture(),
                                            SweepConfig{.extra_shapes = options.shapes,
                                                        .repeats = options.repeat.value_or(SweepConfig{}.repeats),
                                                        .kernel = options.only_kernel,
                                                        .tolerance = options.tolerance});
        }
        if (!finish(*sweep)) {
            interrupted = std::move(sweep);
            return;
        }
        const double seconds = watch.ms() / 1000;
        warn_of_failures(*sweep, shows_user_kernel(settings));
        measure_reasons(*sweep, session.renderer(), options.json || !options.output.empty());
        conclude(session, options, *sweep, extension, seconds);
    };
    do {
        with_session(options, scene, settings, tune);
    } while (interrupted);
}

}  // namespace gnomon
