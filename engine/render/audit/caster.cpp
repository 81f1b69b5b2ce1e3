#include "engine/render/audit/caster.h"

#include <tbb/parallel_for.h>

#include <numbers>

#include "engine/bvh/levels.h"

namespace gnomon {
namespace {

/// A CPU traces a batch in about a frame's time, so a window stays responsive and a stop is prompt.
constexpr size_t batch_size = size_t{1} << 17U;
constexpr double golden_angle = 2 * std::numbers::pi / (std::numbers::phi * std::numbers::phi);

std::optional<uint32_t> instance_in(const PlacedPrimitive& placed) {
    return placed.instance < 0 ? std::nullopt : std::optional<uint32_t>(placed.instance);
}

}  // namespace

void Caster::cast(size_t items, size_t each, const std::function<RaySegment(size_t, size_t)>& segment_at,
                  const std::function<void(size_t, std::span<const Contact>)>& take) const {
    const size_t per_batch = std::max<size_t>(batch_size / each, 1);
    std::vector<shared::RayRecord> rays;
    std::vector<PlacedPrimitive> skipped;
    std::vector<Contact> contacts;
    for (size_t first = 0; first < items; first += per_batch) {
        const size_t count = std::min(per_batch, items - first);
        rays.resize(count * each);
        skipped.resize(rays.size());
        contacts.resize(rays.size());
        tbb::parallel_for(size_t{0}, rays.size(), [&](size_t at) {
            const RaySegment segment = segment_at(first + at / each, at % each);
            rays[at] = {vec4(segment.origin - scene_.geometry->origin, 0), vec4(segment.direction, segment.length)};
            skipped[at] = segment.skipped;
        });
        const std::vector<shared::Hit> hits = tracer_(rays, skipped);
        tbb::parallel_for(size_t{0}, count, [&](size_t item) {
            for (size_t at = item * each; at < (item + 1) * each; ++at) contacts[at] = contact_of(rays[at], hits[at]);
            take(first + item, std::span(contacts).subspan(item * each, each));
        });
    }
}

std::vector<Contact> Caster::cast(size_t count, const std::function<RaySegment(size_t)>& segment_at) const {
    std::vector<Contact> contacts(count);
    cast(
        count, 1, [&](size_t item, size_t) { return segment_at(item); },
        [&](size_t item, std::span<const Contact> found) { contacts[item] = found.front(); });
    return contacts;
}

Contact Caster::contact_of(const shared::RayRecord& ray, const shared::Hit& hit) const {
    if (hit.primitive < 0) return {.transmittance = hit.u};
    const std::optional<uint32_t> instance = stored_instance(*scene_.geometry, hit.instance);
    const Part part = part_of(scene_, hit.primitive, instance);
    Contact contact{hit.t, 0, {hit.primitive, instance ? hit.instance : NO_INSTANCE}, part.object, part.material};
    contact.normal = front_normal(scene_, pose_, hit.primitive, instance,
                                  dvec3(ray.origin + hit.t * ray.direction) + scene_.geometry->origin);
    contact.is_back = glm::dot(contact.normal, vec3(ray.direction)) > 0;
    return contact;
}

bool Caster::is_triangle(const PlacedPrimitive& placed) const {
    return static_cast<size_t>(placed.primitive) < scene_.geometry->triangles.size();
}

std::array<dvec3, 3> Caster::corners(const PlacedPrimitive& triangle) const {
    return corners_of(scene_, pose_, triangle.primitive, instance_in(triangle));
}

double Caster::rounding_of(std::span<const dvec3> corners) const {
    double farthest = 0;
    for (const dvec3& corner : corners) farthest = std::max(farthest, glm::distance(corner, scene_.geometry->origin));
    return 0x1p-19 * farthest;
}

SamplePoint Caster::point_of(const RaySegment& segment, const Contact& contact) const {
    const dvec3 position = segment.origin + double{contact.distance} * segment.direction;
    double rounding = rounding_of(std::array{segment.origin, position});
    if (is_triangle(contact.placed)) rounding = std::max(rounding, rounding_of(corners(contact.placed)));
    return {position, contact.is_back ? -contact.normal : contact.normal, rounding, contact.placed};
}

dvec3 sphere_direction(size_t index, size_t count) {
    const double z = 1 - (2 * static_cast<double>(index) + 1) / static_cast<double>(count);
    const double angle = golden_angle * static_cast<double>(index);
    return {std::sqrt(1 - z * z) * dvec2(std::cos(angle), std::sin(angle)), z};
}

dvec3 cosine_direction(const dvec3& normal, size_t index, size_t count, size_t turn) {
    const dvec2 shift = square_point(turn);
    const double squared_sine = (static_cast<double>(index) + shift.x) / static_cast<double>(count);
    const double angle = golden_angle * static_cast<double>(index) + 2 * std::numbers::pi * shift.y;
    const Axes axes = world_axes(normal);
    return std::sqrt(squared_sine) * (std::cos(angle) * axes.right + std::sin(angle) * axes.forward) +
           std::sqrt(1 - squared_sine) * normal;
}

dvec2 square_point(size_t index) {
    return glm::fract(0.5 + static_cast<double>(index) * dvec2(0.7548776662466927, 0.5698402909980532));
}

}  // namespace gnomon
