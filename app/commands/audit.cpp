#include "engine/render/audit/audit.h"

#include <fmt/ranges.h>

#include "app/commands/commands.h"
#include "app/commands/interruption.h"
#include "engine/options/session.h"
#include "engine/results/audit.h"

namespace gnomon {
namespace {

/// Has enough digits for a point of a view of that size, wherever it lies.
std::string point_text(const dvec3& point, double size) {
    const int decimals = std::max(3 - static_cast<int>(std::floor(std::log10(size))), 0);
    return fmt::format("{:.{}f}", fmt::join({point.x, point.y, point.z}, ","), decimals);
}

void print_audit(const AuditReport& report) {
    for (const AuditFinding& finding : report.findings) {
        const Camera& view = finding.view;
        const double size = glm::distance(view.eye, view.target);
        fmt::print("{}, {}\n  {}\n  {}\n  See it with --eye {} --target {}\n\n", name_of(finding.kind),
                   finding.share_text(), finding.problem, finding.advice, point_text(view.eye, size),
                   point_text(view.target, size));
    }
    if (report.findings.empty()) fmt::print("No fault found in {} triangles.\n", report.triangles);
    if (!report.note.empty()) fmt::print("{}\n", report.note);
}

AuditReport audit_until_stopped(Renderer& renderer, const Settings& settings) {
    const Interruption interruption;
    ProgressBar bar;
    return audit(audit_request(renderer, settings), tracer_on(renderer.device()), [&](double fraction_done) {
        if (interruption.is_requested()) fail("the audit was stopped at {:.0f}%", 100 * fraction_done);
        bar.show(fraction_done);
    });
}

}  // namespace

void run_audit(const Options& options) {
    const DevicePreload preload = preload_device(options);
    const Scene scene = open_scene(options);
    const Settings settings = settings_from(options, scene);
    size_t count = 0;
    const auto work = [&](RenderSession& session) {
        const AuditReport report = audit_until_stopped(session.renderer(), settings);
        options.json ? print_json(json_of(report, scene, session.device().name)) : print_audit(report);
        count = report.findings.size();
    };
    constexpr double rays_per_primitive = 10;
    with_session(options, scene, work, rays_per_primitive * primitive_count(scene));
    std::fflush(stdout);
    if (count > 0) fail("found {} fault{}", count, count == 1 ? "" : "s");
}

}  // namespace gnomon
