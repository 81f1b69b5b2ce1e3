#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "app/viewport/sketch.h"
#include "engine/render/audit/finding.h"
#include "engine/render/inspect/kernel_trace.h"
#include "engine/render/inspect/probe_result.h"
#include "engine/render/study/sun_path.h"

namespace gnomon {

/// A pixel of the picture as it was when it was clicked.
struct Pin {
    Camera camera;
    Size picture;
    glm::uvec2 pixel{0};
    std::shared_ptr<const AuditFinding> finding;  ///< if the audit pinned it; its outline is drawn with the rays

    bool operator==(const Pin&) const = default;
};

/// The position in a step-by-step replay of a ray's BVH traversal.
struct TraversalReplay {
    bool follows_shadow_ray = false;  ///< the chosen light's shadow ray, in place of the primary ray
    size_t step = 0;

    bool operator==(const TraversalReplay&) const = default;
};

struct ProbeRequest {
    std::optional<Pin> pin;
    std::optional<TraversalReplay> replay;
    uint32_t sample = 0;  ///< the sample whose path is shown
    bool wants_sun_path = false;

    bool operator==(const ProbeRequest&) const = default;
};

struct ProbeResult {
    Pin pin;
    std::optional<Probe> found;
    std::vector<PathSegment> path;   ///< in path mode
    std::vector<ScreenLine> sketch;  ///< for the camera of the request
    bool hit_is_visible = false;
    std::optional<SunPath> sun_path;
    /// If a user's kernel draws the picture. `sketch` then holds its rays.
    std::optional<KernelTrace> trace;

    /// What was found about one light, or null.
    const ProbedLight* light(size_t index) const { return found && found->hit ? found->light(index) : nullptr; }
    const SurfaceHit* blocker(size_t index) const {
        const ProbedLight* probed = light(index);
        return probed != nullptr && probed->blocker ? &*probed->blocker : nullptr;
    }
    /// The ray that is stepped through, or null.
    const ProbedRay* stepped_ray(const std::optional<TraversalReplay>& replay, size_t light_index) const {
        if (!replay || !found) return nullptr;
        if (!replay->follows_shadow_ray) return &found->ray;
        return light(light_index) != nullptr ? &light(light_index)->ray : nullptr;
    }
};

}  // namespace gnomon
