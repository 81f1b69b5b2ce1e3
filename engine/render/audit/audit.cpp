#include "engine/render/audit/audit.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "engine/render/audit/viewpoints.h"
#include "engine/render/integrators/renderer.h"

namespace gnomon {
namespace {

/// All the light that falls on the scene.
double total_flux(const AuditContext& context) {
    constexpr size_t count = 2048;
    std::vector<uint32_t> facets(context.surfaces.facets().size());
    std::iota(facets.begin(), facets.end(), 0);
    std::vector<SamplePoint> points;
    for (const SamplePoint& point : context.surfaces.spread_over(facets, count))
        points.insert(points.end(), {point, point.other_side()});
    double sum = 0;
    for (const LightAtPoint& light : context.illumination.at(points)) sum += light.irradiance;
    return sum * context.surfaces.area_of(facets) / count;
}

/// Joins the suspects that are copies of one another, as the same fault in forty windows is, to the worst of them.
std::vector<Suspect> without_copies(std::vector<Suspect> suspects) {
    constexpr ptrdiff_t min_copies = 3;
    const auto key = [](const Suspect& each) { return std::tuple(each.finding.kind, each.count, each.measure); };
    std::ranges::stable_sort(suspects, {}, key);
    std::vector<Suspect> joined;
    for (auto first = suspects.begin(), end = first; first != suspects.end(); first = end) {
        end = std::find_if(first + 1, suspects.end(), [&](const Suspect& each) {
            return each.count == 0 || each.finding.kind != first->finding.kind || each.count != first->count ||
                   each.measure > 1.002 * first->measure || each.finding.mend != first->finding.mend;
        });
        if (end - first < min_copies) end = first + 1;
        std::stable_sort(first, end, [](const Suspect& a, const Suspect& b) { return a.flux > b.flux; });
        Suspect& worst = joined.emplace_back(std::move(*first));
        AuditFinding& finding = worst.finding;
        std::set<uint32_t> listed(finding.objects.begin(), finding.objects.end());
        for (const Suspect& copy : std::span(first + 1, end)) {
            worst.flux += copy.flux;
            std::ranges::copy_if(copy.finding.objects, std::back_inserter(finding.objects),
                                 [&](uint32_t object) { return listed.insert(object).second; });
            std::ranges::copy(copy.finding.mended_objects, std::back_inserter(finding.mended_objects));
        }
        if (const auto others = end - first - 1; others > 0)
            finding.problem += fmt::format(" The same fault is in {} more places.", others);
    }
    return joined;
}

}  // namespace

AuditRequest audit_request(Renderer& renderer, Settings settings) {
    const std::vector<Light> suns = renderer.lighting(settings).panorama_suns();
    settings.lighting.lights.insert(settings.lighting.lights.end(), suns.begin(), suns.end());
    return {renderer.device().scene(), std::move(settings)};
}

AuditReport audit(const AuditRequest& request, const BlockerTracer& tracer,
                  const std::function<void(double)>& progress) {
    // Each stage has a range of the progress, and each batch of rays covers a part of what is left of that.
    double done = 0;
    double stage_end = 0;
    const auto advance = [&] { progress(done += 0.1 * (stage_end - done)); };
    const auto start_stage = [&](double share) { progress(done = std::exchange(stage_end, stage_end + share)); };
    const Caster caster(request.scene, [&](auto rays, auto skipped) {
        advance();
        return tracer(rays, skipped);
    });
    start_stage(0.15);
    const Surfaces surfaces(caster, request.max_instanced, advance);
    AuditReport report{.triangles = surfaces.facets().size()};
    if (!(surfaces.size() > 0)) return report;
    const Illumination illumination(caster, request.settings.lighting, request.settings.camera.eye, surfaces.size());
    const AuditContext context{caster, surfaces, illumination, request.settings};

    std::vector<Suspect> suspects;
    for (const auto& [find, share] : {std::pair(&find_enclosed_lights, 0.03),
                                      {&find_stray_blockers, 0.04},
                                      {&find_smoothed_edges, 0.03},
                                      {&find_doubled_faces, 0.3},
                                      {&find_flipped_faces, 0.25},
                                      {&find_gaps, 0.1}}) {
        start_stage(share);
        std::ranges::move(find(context), std::back_inserter(suspects));
    }
    start_stage(0.1);
    weigh_facets(context, suspects);
    suspects = without_copies(std::move(suspects));
    std::ranges::stable_sort(suspects, std::greater(), &Suspect::flux);
    find_viewpoints(context, suspects);

    const double total = total_flux(context);
    for (Suspect& suspect : suspects) {
        // A lamp that is shut in would add its light to the total.
        const double whole = total + (suspect.finding.kind == ShadowFault::enclosed_light ? suspect.flux : 0);
        suspect.finding.light_share = whole > 0 ? std::min(suspect.flux / whole, 1.0) : 0;
        if (const auto& light = suspect.finding.light) suspect.finding.light_name = context.light_name(*light);
        report.findings.push_back(std::move(suspect.finding));
    }
    std::ranges::stable_sort(report.findings, std::greater(), &AuditFinding::light_share);
    if (const size_t count = surfaces.instances_left_out().size(); count > 0) {
        report.note =
            fmt::format("The faces of {} of the {} instances were not examined, but those of every mesh were.", count,
                        request.scene.geometry->instances.size());
    }
    progress(1);
    return report;
}

}  // namespace gnomon
