#pragma once

#include "engine/render/audit/audit.h"
#include "engine/render/session/render_session.h"
#include "tests/support/shapes.h"

namespace gnomon::test {

/// Gives a mesh the normals that smoothing across all its edges would.
void smooth_all_edges(Mesh& mesh);
Mesh inside_out(Mesh mesh);

/// A scene with one more fault than its model had.
struct Planted {
    AuditRequest request;
    ShadowFault kind = ShadowFault::gap;
    std::vector<uint32_t> objects;  ///< a finding must name one of these
    std::string variant;
};

/// Plants a fault of that kind where it can be seen from outside, and then scales the whole scene by up to 1000 either
/// way, turns it and moves it, all by the seed. `known` are the model's own findings, and no object gets a kind of
/// fault that it has already. Returns nothing if the model has no place for the fault. The model must have no
/// instances.
std::optional<Planted> plant_fault(RenderSession& session, const Scene& model, const AuditReport& known,
                                   ShadowFault kind, uint32_t seed);

/// Audits the request's scene in the session.
AuditReport audit_in(RenderSession& session, const AuditRequest& request);

bool is_found(const Planted& planted, const AuditReport& report);

}  // namespace gnomon::test
