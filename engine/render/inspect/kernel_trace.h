#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/scene/math.h"
#include "engine/support/size.h"
#include "engine/user_kernel/user_kernel.h"

namespace gnomon {

/// A ray that a user's kernel cast. Its origin is in the file's coordinates.
struct CastRay {
    dvec3 origin{0};
    dvec3 direction{0};
    double start = 0;
    double end = 0;                  ///< may be infinite
    std::optional<double> distance;  ///< to what stopped it
    vec3 transmittance{1};
};

/// One call that a work-item made.
struct TracedCall {
    uint32_t index = 0;  ///< among the kernel's `calls`
    WatchedCall call;
    /// A watch's value, what `printf` printed, or what became of a ray.
    std::string text;
    std::vector<double> values;  ///< a watch's elements
    std::optional<CastRay> ray;
};

/// What one work-item of a user's kernel did.
struct KernelTrace {
    std::shared_ptr<const UserKernel> kernel;
    glm::uvec2 global_id{0};
    glm::uvec2 group_id{0};
    glm::uvec2 local_id{0};
    Size group;
    uint32_t sample = 0;
    std::vector<TracedCall> calls;  ///< in the order in which they were made
    uint32_t calls_left_out = 0;    ///< after the log was full
    /// What its own pixel held once its work-group had run. Empty if that was not written in full.
    std::optional<vec4> written;
};

}  // namespace gnomon
