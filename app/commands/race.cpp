#include "app/commands/race.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "app/commands/commands.h"
#include "engine/options/session.h"
#include "engine/render/tuning/baseline_race.h"
#include "engine/render/tuning/trial.h"
#include "engine/results/json.h"
#include "engine/support/files.h"
#include "engine/support/stopwatch.h"
#include "engine/support/text.h"
#include "engine/user_kernel/user_kernel.h"

namespace gnomon {
namespace {

/// What the words of --race or --baseline change.
struct SetupChange {
    KernelChoice choice;
    std::shared_ptr<const UserKernel> source;
    std::optional<KernelSources> sources;
};

template <class Enum>
bool read_choice(std::string_view word, std::span<const std::string_view> names, std::optional<Enum>& value) {
    const auto found = std::find(names.begin(), names.end(), word);
    if (found != names.end()) value = static_cast<Enum>(found - names.begin());
    return found != names.end();
}

void read_macro(const std::string& word, const Options& options, KernelChoice& choice) {
    const std::string name = word.substr(0, word.find('='));
    const std::string value = word.substr(name.size() + 1);
    const auto offered = options.macros.find(name);
    if (offered == options.macros.end() || std::count(offered->second.begin(), offered->second.end(), value) == 0)
        throw UsageError(fmt::format("{} is not among the values of --define, as in --define {}=A,B", word, name));
    choice.macros[name] = value;
}

SetupChange read_change(const std::vector<std::string>& words, const Options& options, const Settings& settings) {
    SetupChange change;
    for (const std::string& word : words) {
        const std::filesystem::path path = expand_home(word);
        std::error_code ignored;
        if (read_choice(word, stack_names, change.choice.stack) || read_choice(word, walk_names, change.choice.walk))
            continue;
        if (lower_extension(path) == ".cl") {
            if (!shows_user_kernel(settings)) throw UsageError(fmt::format("to race {}, give --kernel too", word));
            change.source = read_user_kernel(path);
        } else if (std::filesystem::is_directory(path, ignored)) {
            change.sources = KernelSources(path);
        } else if (word.find('=') != std::string::npos) {
            read_macro(word, options, change.choice);
        } else if (!word.empty() && word.find_first_not_of("0123456789x") == std::string::npos) {
            change.choice.group = parse_size(word, max_group_side);
        } else {
            throw UsageError(fmt::format(
                "cannot race \"{}\"; expected WxH, a stack, a walk, NAME=VALUE, a .cl file or a folder of kernels",
                word));
        }
    }
    return change;
}

/// The choice goes to the kernel of --only, or else to the user's, or else to all.
KernelSetup setup_with(const SetupChange& change, RenderSession& session, const Options& options, Settings settings) {
    if (change.source) settings.kernel.source = change.source;
    const std::string kernel = options.only_kernel.empty() && shows_user_kernel(settings)
                                   ? pass_name_of(*settings.kernel.source)
                                   : options.only_kernel;
    KernelChoice& choice = kernel.empty() ? settings.launch.every_kernel : settings.launch.kernels[kernel];
    choice = with_fallback(change.choice, choice);
    KernelSetup setup = setup_in_use(session.renderer(), settings, options.picture());
    if (change.sources) setup.sources = *change.sources;
    return setup;
}

void print_race(const RaceResult& result, const Options& options, const Device& device, double seconds) {
    const SpeedupInterval speedup = result.speedup.value_or(SpeedupInterval());
    const PictureDifference picture = result.picture.value_or(PictureDifference());
    if (options.json) {
        const char* verdict = !speedup.is_a_difference() ? "no difference" : speedup.median > 1 ? "faster" : "slower";
        return print_json({{"device", device.name},
                           {"driver", device.driver},
                           {"size", result.size},
                           {"seconds", seconds},
                           {"timed_kernels", result.kernels},
                           {"changes", result.changes},
                           {"rounds", result.rounds},
                           {"median_ms", result.ms},
                           {"baseline_ms", result.baseline_ms},
                           {"verdict", verdict},
                           {"speedup", speedup.median},
                           {"interval", {speedup.low, speedup.high}},
                           {"differing_pixels", picture.beyond_tolerance},
                           {"faulty_pixels", picture.faulty},
                           {"largest_difference", picture.largest}});
    }
    for (const std::string& change : result.changes) fmt::print("{}\n", change);
    if (result.changes.empty()) fmt::print("Nothing differs, so the baseline raced itself.\n");
    fmt::print("{:.4g} ms against {:.4g} ms for {}, in {} rounds at {}x{} on {}.\n{}. {}\n", result.ms,
               result.baseline_ms, fmt::join(result.kernels, " + "), result.rounds, result.size.width,
               result.size.height, device.name, result.verdict(), picture.sentence());
}

}  // namespace

void run_race(const Options& options, const Scene& scene, const Settings& settings) {
    if (!options.output.empty() || !options.shapes.empty() || options.repeat)
        throw UsageError("a race goes with none of -o, --shapes and --repeat");
    const SetupChange baseline = read_change(options.baseline, options, settings);
    const SetupChange challenger = read_change(options.challenger, options, settings);
    SessionConfig config = session_config(options, settings);
    if (baseline.sources || challenger.sources) config.isolation = isolation_from(options);
    with_session(candidates_for(list_devices(), options, settings), scene, config, [&](RenderSession& session) {
        const Stopwatch watch;
        BaselineRace race(
            session.renderer(), settings, setup_with(baseline, session, options, settings),
            setup_with(challenger, session, options, settings),
            {.picture = options.picture(), .tolerance = options.tolerance, .kernel = options.only_kernel});
        while (race.step()) continue;
        print_race(race.result(), options, session.device(), watch.ms() / 1000);
    });
}

}  // namespace gnomon
