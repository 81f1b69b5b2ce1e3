#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/compute/context.h"
#include "engine/compute/plan.h"
#include "engine/render/settings.h"

namespace gnomon {

/// One kernel of the frame, as it would be launched under some settings.
struct PassReport {
    std::string name;  ///< the kernel's, such as "trace_primary"
    std::string help;  ///< one sentence
    Size group;
    Limits limits;
    Plan plan;  ///< holds the refusal, if there is one
};

/// Traces one scene on one device. The window and `render` both use it.
class Renderer {
public:
    /// The context must outlive the renderer.
    explicit Renderer(Context& context);
    ~Renderer();

    /// Uploads whatever differs from the last scene. If that fails, the last scene stays.
    void set_scene(const Scene& scene);

    /// The kernels of a frame, in order. Settings with a refusal among them cannot be drawn.
    std::vector<PassReport> passes(const Settings& settings, Size picture);

    /// The nearest surface along a ray, in the file's coordinates.
    std::optional<dvec3> pick(const dvec3& origin, const dvec3& direction);
};

}  // namespace gnomon
