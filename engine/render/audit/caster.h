#pragma once

#include "engine/render/audit/tracer.h"
#include "engine/scene/pose.h"

// Positions are in the file's coordinates, and directions have unit length.
namespace gnomon {

/// What stops the light along a segment.
struct Contact {
    float distance = HUGE_VALF;
    float transmittance = 0;  ///< of a miss
    PlacedPrimitive placed;
    uint32_t object = 0;
    uint32_t material = 0;
    vec3 normal{0};  ///< of the front
    bool is_back = false;

    bool is_hit() const { return placed.primitive >= 0; }
    bool is_front() const { return is_hit() && !is_back; }
};

/// The default is no ray, which hits nothing.
struct RaySegment {
    dvec3 origin{0};
    dvec3 direction{0, 0, 1};
    double length = 0;
    PlacedPrimitive skipped;

    bool is_clear(const Contact& contact) const { return length > 0 && !contact.is_hit(); }
};

/// A point on one side of a surface.
struct SamplePoint {
    dvec3 position{0};
    dvec3 normal{0};
    double rounding = 0;  ///< how far rounding may have moved the surface, with a margin
    PlacedPrimitive placed;

    SamplePoint other_side() const { return {position, -normal, rounding, placed}; }
    RaySegment toward(const dvec3& direction, double length = HUGE_VAL) const {
        return {position + 2 * rounding * normal, direction, length, placed};
    }
    /// No ray if the point is behind this side.
    RaySegment to(const dvec3& point) const {
        const dvec3 way = point - position;
        return glm::dot(way, normal) > 0 ? toward(glm::normalize(way), glm::length(way)) : RaySegment();
    }
};

/// Casts any number of segments into a scene, in batches.
class Caster {
public:
    /// The scene must outlive this object, and be the one that the tracer traces.
    Caster(const Scene& scene, BlockerTracer tracer) : scene_(scene), pose_(scene), tracer_(std::move(tracer)) {}

    /// `segment_at` is called on several threads.
    std::vector<Contact> cast(size_t count, const std::function<RaySegment(size_t)>& segment_at) const;

    /// Casts `each` segments for every item, and calls `take` with the item's index and contacts. Memory does not grow
    /// with the number of items. Both functions are called on several threads.
    void cast(size_t items, size_t each, const std::function<RaySegment(size_t item, size_t index)>& segment_at,
              const std::function<void(size_t item, std::span<const Contact>)>& take) const;

    bool is_triangle(const PlacedPrimitive& placed) const;
    std::array<dvec3, 3> corners(const PlacedPrimitive& triangle) const;
    /// For `SamplePoint::rounding`, on a surface with these corners.
    double rounding_of(std::span<const dvec3> corners) const;
    /// The side of the surface that the segment has hit.
    SamplePoint point_of(const RaySegment& segment, const Contact& contact) const;

    const Scene& scene() const { return scene_; }
    const Pose& pose() const { return pose_; }

private:
    Contact contact_of(const shared::RayRecord& ray, const shared::Hit& hit) const;

    const Scene& scene_;
    Pose pose_;
    BlockerTracer tracer_;
};

/// The `index`th of `count` directions that are spread evenly over the sphere.
dvec3 sphere_direction(size_t index, size_t count);
/// The same over the hemisphere around `normal`, with a density proportional to the cosine. `turn` rotates the set.
dvec3 cosine_direction(const dvec3& normal, size_t index, size_t count, size_t turn = 0);
/// The `index`th point of a low-discrepancy sequence in the unit square (Roberts's R2).
dvec2 square_point(size_t index);

}  // namespace gnomon
