#include "engine/results/findings.h"

namespace gnomon {

Json json_of(const Finding& finding) {
    return {{"kind", fault_kind_names.at(static_cast<size_t>(finding.kind))},
            {"explanation", finding.explanation},
            {"kernel", finding.kernel},
            {"file", finding.where ? Json(finding.where->file) : Json()},
            {"line", finding.where ? Json(finding.where->number) : Json()},
            {"pixel", finding.pixel ? Json::array({finding.pixel->x, finding.pixel->y}) : Json()}};
}

Json json_of(const CheckReport& report, const CheckRequest& request) {
    return {{"findings", json_list(report.findings, [](const Finding& finding) { return json_of(finding); })},
            {"note", report.note.empty() ? Json() : Json(report.note)},
            {"oclgrind", report.is_simulated},
            {"device", request.device.name},
            {"kernels", report.kernels},
            {"size", request.picture},
            {"work_group", report.group}};
}

}  // namespace gnomon
