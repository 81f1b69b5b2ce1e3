#pragma once

#include "engine/render/audit/finding.h"
#include "engine/render/audit/tracer.h"
#include "engine/settings/settings.h"

namespace gnomon {

class Renderer;

struct AuditRequest {
    Scene scene;
    Settings settings;  ///< only the lighting, the unit and the camera's eye count
    /// Where instances hold more triangles than this, an even share of them is examined.
    size_t max_instanced = 4'000'000;
};

/// The request for the renderer's scene. The suns of a panorama follow the settings' lights.
AuditRequest audit_request(Renderer& renderer, Settings settings);

/// Looks for the faults of a model that spoil its shadows. `progress` is called often, with a fraction that never
/// decreases, and can stop the audit by throwing.
AuditReport audit(
    const AuditRequest& request, const BlockerTracer& tracer,
    const std::function<void(double)>& progress = [](double) {});

}  // namespace gnomon
