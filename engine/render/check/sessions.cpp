#include "engine/render/check/sessions.h"

#include <algorithm>
#include <thread>

#include "engine/platform/files.h"
#include "engine/platform/process.h"
#include "engine/support/files.h"
#include "engine/support/pause.h"
#include "engine/support/stopwatch.h"

namespace gnomon::checking {
namespace {

namespace fs = std::filesystem;

constexpr double simulated_launch_limit_s = 10;
/// Once the first few runs are done, no more are started after this time.
constexpr double simulation_budget_ms = 4500;
constexpr size_t min_simulated_runs = 3;

/// A file in a private folder, which is removed with it.
class TemporaryLog {
public:
    TemporaryLog() {
        if (folder_.empty()) fail("there is no folder for temporary files");
    }
    ~TemporaryLog() {
        std::error_code ignored;
        fs::remove_all(folder_, ignored);
    }
    TemporaryLog(const TemporaryLog&) = delete;
    TemporaryLog& operator=(const TemporaryLog&) = delete;

    fs::path file() const { return folder_ / "oclgrind.log"; }
    std::string text() const { return fs::exists(file()) ? read_file(file()) : ""; }

private:
    fs::path folder_ = platform::make_private_folder();
};

std::vector<std::string> simulator_command(const Device& device, const fs::path& log,
                                           const std::vector<std::string>& searches) {
    constexpr uint64_t max_bytes = uint64_t{1} << 30U;
    std::vector<std::string> words{"oclgrind", "--log", log.string()};
    for (const auto& [option, value] : {std::pair<const char*, uint64_t>{"--num-threads", 1},
                                        {"--max-errors", 20'000},
                                        {"--max-wgsize", device.max_group_items},
                                        {"--local-mem-size", std::min(device.local_memory, max_bytes)},
                                        {"--global-mem-size", max_bytes}})
        words.insert(words.end(), {option, std::to_string(value)});
    words.insert(words.end(), searches.begin(), searches.end());
    return words;
}

/// After a bad access a kernel computes with garbage, and may go on for long and fill the log.
void stop_after_bad_access(const TemporaryLog& log, std::stop_source& simulation, const std::stop_token& stop) try {
    constexpr std::chrono::milliseconds interval{500};
    const auto is_bad_access = [](const SimulatedFault& fault) { return fault.kind == FaultKind::out_of_bounds; };
    while (pause(interval, stop)) {
        const std::vector<SimulatedFault> faults = read_oclgrind_log(log.text());
        if (std::any_of(faults.begin(), faults.end(), is_bad_access) && pause(interval, stop))
            simulation.request_stop();
    }
} catch (const std::runtime_error&) {
    return;  // the simulation's own reading of the log reports it
}

struct Attempt {
    Simulation result;
    bool has_failed = false;  ///< Oclgrind itself has, before it found anything
};

Attempt try_to_simulate(const CheckRequest& request, const Scene& stand_in, const std::vector<std::string>& searches,
                        const std::vector<std::function<void(Renderer&)>>& runs, const std::stop_token& stop) {
    const Stopwatch watch;
    const TemporaryLog log;
    std::stop_source ending;
    const std::stop_callback link(stop, [&] { ending.request_stop(); });
    const std::jthread watcher([&](const std::stop_token& own) { stop_after_bad_access(log, ending, own); });
    Attempt attempt;
    Simulation& result = attempt.result;
    try {
        const Isolation isolation{simulated_launch_limit_s, ending.get_token(), request.is_background,
                                  simulator_command(request.device, log.file(), searches)};
        RenderSession session(
            request.device, stand_in,
            {.kernels = request.sources, .macros = request.macros, .loads_tuning = false, .isolation = isolation});
        for (; result.runs_done < runs.size(); ++result.runs_done) {
            if (result.runs_done >= min_simulated_runs && watch.ms() > simulation_budget_ms) {
                result.shortfall = fmt::format("Oclgrind had time for only {} of the {} chosen work-groups.",
                                               result.runs_done, runs.size());
                break;
            }
            runs[result.runs_done](session.renderer());
            if (!read_oclgrind_log(log.text()).empty()) break;
        }
    } catch (const Error& error) {
        const auto* fault = dynamic_cast<const KernelFault*>(&error);
        attempt.has_failed = fault == nullptr || fault->finding().kind != FaultKind::endless;
        result.shortfall =
            fmt::format("Oclgrind {}, so races, barriers and uninitialised values may have gone unseen.",
                        !attempt.has_failed
                            ? "is too slow for this kernel"
                            : fmt::format("cannot run this code ({})", fault != nullptr ? "it crashes" : error.what()));
    }
    try {
        result.faults = read_oclgrind_log(log.text());
    } catch (const Error&) {
        attempt.has_failed = true;
    }
    attempt.has_failed = attempt.has_failed && result.faults.empty();
    return attempt;
}

}  // namespace

std::optional<Finding> TrialDevice::run(const std::function<void(Renderer&)>& work) try {
    if (!session_) {
        // The device builds a large BVH much sooner than the host does, and can be stopped while it does. But a CPU
        // takes seconds to compile its builder, unless a window has had that done.
        const bool compiles_builder = request_.device.kind == DeviceKind::cpu && !request_.is_background;
        const uint32_t max_host_primitives = compiles_builder ? 2'000'000 : 50'000;
        session_ = std::make_unique<RenderSession>(
            request_.device, scene_,
            SessionConfig{.kernels = sources_,
                          .macros = request_.macros,
                          .builder = primitive_count(scene_) > max_host_primitives ? Builder::device : Builder::host,
                          .isolation = Isolation{request_.time_limit_s, stop_, request_.is_background}});
    }
    work(session_->renderer());
    return std::nullopt;
} catch (const KernelFault& fault) {
    session_.reset();
    return fault.finding();
}

std::optional<std::string> TrialDevice::try_to_run(const std::function<void(Renderer&)>& work) try {
    std::string output;
    const auto printing = [&](Renderer& renderer) {
        work(renderer);
        output = renderer.device().compute().context.take_output();
    };
    return run(printing) ? std::nullopt : std::optional(output);
} catch (const BuildError&) {
    return "";
} catch (const RefusedLaunch&) {
    return "";
}

std::vector<PassReport> TrialDevice::passes(const Settings& settings) {
    std::vector<PassReport> reports;
    if (const auto fault = run([&](Renderer& renderer) { reports = renderer.passes(settings, request_.picture); }))
        throw KernelFault(*fault);
    if (const Refusal* refusal = refusal_among(reports)) throw RefusedLaunch(refusal->reason);
    return reports;
}

void TrialDevice::set_sources(KernelSources sources) {
    sources_ = std::move(sources);
    session_.reset();
}

bool has_simulator() try {
    const TemporaryLog log;
    platform::PipedProcess process({"oclgrind", "--version"}, log.file());
    return process.has_started() && process.finish();
} catch (const Error&) {
    return false;
}

Simulation simulate(const CheckRequest& request, const Scene& stand_in, bool finds_races,
                    const std::vector<std::function<void(Renderer&)>>& runs, const std::stop_token& stop) {
    std::vector<std::string> searches{"--uninitialized"};
    if (finds_races) searches.emplace_back("--data-races");
    Attempt attempt = try_to_simulate(request, stand_in, searches, runs, stop);
    if (attempt.has_failed && !stop.stop_requested()) {
        // That search is the part of Oclgrind that most often fails.
        searches.erase(searches.begin());
        attempt = try_to_simulate(request, stand_in, searches, runs, stop);
        if (!attempt.has_failed)
            attempt.result.shortfall = "Oclgrind cannot run its search for uninitialised values on this code.";
    }
    if (!attempt.result.faults.empty() || stop.stop_requested()) attempt.result.shortfall.clear();
    return attempt.result;
}

}  // namespace gnomon::checking
