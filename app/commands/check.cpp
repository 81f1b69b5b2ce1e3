#include <fmt/ranges.h>

#include "app/commands/commands.h"
#include "engine/options/session.h"
#include "engine/results/findings.h"
#include "engine/results/pixel_findings.h"

namespace gnomon {
namespace {

/// Each finding starts as a compiler's message does, so that editors can jump to it.
void print_check(const CheckReport& report, const CheckRequest& request) {
    for (const Finding& finding : report.findings) {
        fmt::print("{}: {}\n  {}\n\n", finding.where ? finding.where->text() : finding.kernel,
                   fault_kind_names.at(static_cast<size_t>(finding.kind)), finding.explanation);
    }
    fmt::print("{} {} at {}x{} in work-groups of {}x{}, on {}{}.\n",
               report.findings.empty() ? "No fault found in" : "Checked", fmt::join(report.kernels, ", "),
               request.picture.width, request.picture.height, report.group.width, report.group.height,
               request.device.name, report.is_simulated ? " and under Oclgrind" : "");
    if (!report.note.empty()) fmt::print("{}\n", report.note);
}

}  // namespace

void run_check(const Options& options) {
    require_pixel_within(options);
    const DevicePreload preload = preload_device(options);
    CheckRequest request{.scene = open_scene(options),
                         .picture = options.picture(),
                         .sources = kernels_from(options),
                         .macros = options.macros};
    request.settings = settings_from(options, request.scene);
    if (!shows_user_kernel(request.settings) && options.kernels.empty())
        throw UsageError("check needs a kernel to look at; add --kernel FILE.cl or --kernels DIR");
    request.time_limit_s = isolation_from(options).time_limit_s;
    // The first pixel's work-group is simulated in any case.
    if (options.pixel != glm::uvec2(0)) request.pinned = options.pixel;

    CheckReport report;
    const auto check_on = [&](const Device& device) {
        request.device = device;
        report = check_kernels(request);
    };
    on_first_that_builds(candidates_for(list_devices(), options, request.settings), check_on,
                         [](std::string_view why) { warn(why); });
    options.json ? print_json(json_of(report, request)) : print_check(report, request);
    std::fflush(stdout);
    if (const size_t count = report.findings.size(); count > 0) fail("found {} fault{}", count, count == 1 ? "" : "s");
}

}  // namespace gnomon
