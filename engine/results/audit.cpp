#include "engine/results/audit.h"

namespace gnomon {

Json json_of(const AuditReport& report, const Scene& scene, std::string_view device) {
    const auto names_of = [&](const std::vector<uint32_t>& objects) {
        return json_list(objects, [&](uint32_t object) { return scene.objects[object].name; });
    };
    const auto describe_finding = [&](const AuditFinding& finding) {
        const auto mended_by = [&](Mend mend) {
            return finding.mend == mend ? names_of(finding.mended_objects) : Json::array();
        };
        return Json::object({{"kind", name_of(finding.kind)},
                             {"explanation", finding.explanation()},
                             {"objects", names_of(finding.objects)},
                             {"light", finding.light ? Json(finding.light_name) : Json()},
                             {"position", finding.position},
                             {"light_share", finding.light_share},
                             {"camera", finding.view},
                             {"hide", mended_by(Mend::hide)},
                             {"no_shadow", mended_by(Mend::no_shadow)}});
    };
    return {{"findings", json_list(report.findings, describe_finding)},
            {"triangles", report.triangles},
            {"note", report.note.empty() ? Json() : Json(report.note)},
            {"device", device}};
}

}  // namespace gnomon
