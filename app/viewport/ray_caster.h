// The ray queries of walking and dragging, which need no device in order to be tested.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/scene/math.h"

namespace gnomon {

/// In the file's coordinates.
struct QueryRay {
    dvec3 origin{0};
    dvec3 direction{0};  ///< of unit length
    double length = HUGE_VAL;
    /// Whether the ray goes on behind an object that is filtered out, which costs a further launch. If not, it misses.
    bool continues = true;
};

struct QueryHit {
    double distance = HUGE_VAL;  ///< infinite for a miss
    dvec3 normal{0};             ///< the geometric one, on the ray's side
    bool is_front = false;

    bool exists() const { return distance < HUGE_VAL; }
};

/// Finds the closest hit of each ray. A call costs a launch and a wait, so callers batch their rays.
using RayCaster = std::function<std::vector<QueryHit>(std::span<const QueryRay>)>;

/// Which surfaces a `RayCaster` sees, of those that the camera sees.
struct RayFilter {
    dvec3 up{0, 1, 0};              ///< of unit length
    std::optional<double> ground;   ///< the height of a ground plane, which is hit only from above
    std::vector<uint32_t> ignored;  ///< objects, ascending
    bool ignores_doors = false;
};

/// Runs on the render thread, and returns what the interface thread then does with the result.
using RayJob = std::function<std::function<void()>(const RayCaster&)>;

}  // namespace gnomon
