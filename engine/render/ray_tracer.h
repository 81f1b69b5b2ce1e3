#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/compute/errors.h"
#include "engine/render/settings.h"

namespace gnomon {

/// In the file's coordinates. Hits count when t_min < t <= t_max, in lengths of the direction.
struct Ray {
    dvec3 origin{0};
    dvec3 direction{0, 0, -1};
    double t_min = 0;
    double t_max = HUGE_VAL;
};

struct RayHit {
    double t = 0;
    uint32_t primitive = 0;  ///< `part_of` gives its object and material
    vec2 weights{0};         ///< the barycentric weights of the second and third vertex
    /// The instance that was hit, if any. `part_of` and `number_in_file` need it together with the primitive.
    std::optional<uint32_t> instance;
};

/// The engine for other programs: one scene on one device. It runs with the tuning that `gnomon tune` has stored for
/// the device. Use it from one thread at a time. It throws an `Error`, or one of its subclasses in
/// engine/compute/errors.h.
class RayTracer {
public:
    /// `device` is an index or part of a name. If it is empty, the best device whose kernels compile is used.
    explicit RayTracer(const Scene& scene, std::string_view device = {});
    ~RayTracer();
    RayTracer(RayTracer&& other) noexcept;
    RayTracer& operator=(RayTracer&& other) noexcept;

    const std::string& device_name() const;

    /// Uploads whatever differs from the last scene. A scene with an index out of range, or with a number that is not
    /// finite in its shapes, is refused, and the last scene stays.
    void set_scene(const Scene& scene);

    std::vector<std::optional<RayHit>> nearest_hits(std::span<const Ray> rays);
    /// For each ray, whether anything that casts a shadow occludes it (an any-hit query).
    std::vector<bool> blocked(std::span<const Ray> rays);

    /// Linear values, top row first, with as many channels as `info_of(settings.view)` says.
    std::vector<float> render(const Settings& settings, Size size);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace gnomon
