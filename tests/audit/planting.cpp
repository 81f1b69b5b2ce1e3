#include "tests/audit/planting.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "engine/render/audit/surfaces.h"
#include "engine/scene/sun.h"
#include "tests/support/instances.h"

namespace gnomon::test {
namespace {

class Planter {
public:
    Planter(RenderSession& session, const Scene& model, const AuditReport& known, ShadowFault kind, uint32_t seed)
        : known_(known),
          caster_(model, tracer_on(session.render_device())),
          surfaces_(caster_, 0, [] {}),
          dice_(seed),
          geometry_(*model.geometry),
          planted_{{model, settings_for(model, 1)}, kind},
          up_(glm::normalize(planted_.request.settings.lighting.zenith)) {
        // Sizes follow what the model shows, and not a stray part or its ground.
        size_ = std::min(bounds_of(model).diagonal(), 1.5 * surfaces_.size());
    }

    std::optional<Planted> plant() {
        constexpr std::array methods{&Planter::shut_in_a_lamp, &Planter::double_faces, &Planter::flip_faces,
                                     &Planter::smooth_edges,   &Planter::open_a_gap,   &Planter::add_a_stray};
        for (int attempt = 0; attempt < 300; ++attempt) {
            const std::optional<SamplePoint> point = point_seen_from(dice_.direction());
            if (!point || !(this->*methods.at(static_cast<size_t>(planted_.kind)))(*point)) continue;
            scale_and_turn();
            return std::move(planted_);
        }
        return std::nullopt;
    }

private:
    double log_between(double low, double high) { return low * std::pow(high / low, dice_.unit()); }
    bool either() { return dice_.unit() < 0.5; }
    Contact cast(const RaySegment& segment) const {
        return caster_.cast(1, [&](size_t) { return segment; }).front();
    }
    const Facet& facet_at(const SamplePoint& point) const { return *surfaces_.facet_at({.placed = point.placed}); }

    /// A point on the front of an opaque triangle that can be seen from far away in that direction, or its mirror image
    /// above the horizon.
    std::optional<SamplePoint> point_seen_from(dvec3 way) {
        if (glm::dot(way, up_) < 0) way = glm::reflect(way, up_);
        const std::vector<Facet>& facets = surfaces_.facets();
        const dvec3 target = surfaces_.corners_of(facets[static_cast<size_t>(dice_.unit() * facets.size())]).front();
        const RaySegment segment{target + dice_.in_cube(0.05 * size_) + 2 * size_ * way, -way, HUGE_VAL};
        const Contact contact = cast(segment);
        if (!contact.is_front() || surfaces_.facet_at(contact) == nullptr) return std::nullopt;
        const Material& material = caster_.scene().materials[contact.material];
        if (material.alpha_mode != AlphaMode::opaque || glm::dot(dvec3(contact.normal), way) < 0.3) return std::nullopt;
        return caster_.point_of(segment, contact);
    }

    /// Whether nothing lies in a ball, or in its half above a plane through its centre.
    bool is_free(const dvec3& center, double radius, const dvec3& above = dvec3(0)) const {
        constexpr size_t rays = 400;
        return std::ranges::none_of(
            caster_.cast(rays,
                         [&](size_t ray) {
                             const dvec3 way = sphere_direction(ray, rays);
                             return RaySegment{center, way, glm::dot(way, above) < 0 ? 0 : radius};
                         }),
            &Contact::is_hit);
    }

    bool is_known(uint32_t object) const {
        return std::ranges::any_of(known_.findings, [&](const AuditFinding& finding) {
            return finding.kind == planted_.kind && std::ranges::count(finding.objects, object) > 0;
        });
    }

    /// The triangles as a mesh with vertices of its own.
    Mesh mesh_of(std::span<const uint32_t> facets) const {
        Mesh mesh;
        for (const uint32_t index : facets) {
            const auto first = static_cast<uint32_t>(mesh.positions.size());
            mesh.triangles.emplace_back(first, first + 1, first + 2);
            for (int corner = 0; corner < 3; ++corner) {
                const uint32_t vertex = geometry_.triangles[surfaces_.facets()[index].triangle][corner];
                mesh.positions.push_back(dvec3(geometry_.positions[vertex]) + geometry_.origin);
                mesh.normals.push_back(geometry_.normals.empty() ? vec3(0) : geometry_.normals[vertex]);
            }
        }
        return mesh;
    }

    /// Returns the mesh's triangles, in the geometry's numbering.
    std::vector<uvec3> add_vertices(Mesh mesh) {
        const auto first = static_cast<uint32_t>(geometry_.positions.size());
        for (const dvec3& position : mesh.positions) geometry_.positions.emplace_back(position - geometry_.origin);
        const size_t count = geometry_.positions.size();
        geometry_.normals.resize(first, vec3(0));
        geometry_.normals.insert(geometry_.normals.end(), mesh.normals.begin(), mesh.normals.end());
        geometry_.normals.resize(count, vec3(0));
        for (std::vector<vec2>& uvs : geometry_.uvs) uvs.resize(uvs.empty() ? 0 : count, vec2(0));
        geometry_.colors.resize(geometry_.colors.empty() ? 0 : count, vec4(1));
        for (uvec3& triangle : mesh.triangles) triangle += first;
        return mesh.triangles;
    }

    void replace(std::span<const uint32_t> facets, const Mesh& mesh) {
        const std::vector<uvec3> triangles = add_vertices(mesh);
        for (size_t at = 0; at < facets.size(); ++at)
            geometry_.triangles[surfaces_.facets()[facets[at]].triangle] = triangles[at];
    }

    /// Adds the mesh to that object, or as a new one. It has a plain material.
    uint32_t add(const Mesh& mesh, std::optional<uint32_t> object = {}) {
        Scene& scene = planted_.request.scene;
        if (!object) {
            object = scene.objects.size();
            scene.objects.push_back({"Planted"});
        }
        for (const dvec3& position : mesh.positions) scene.objects[*object].bounds.grow(position);
        geometry_.parts.push_back({static_cast<uint32_t>(geometry_.triangles.size()),
                                   static_cast<uint32_t>(mesh.triangles.size()), *object,
                                   static_cast<uint32_t>(scene.materials.size())});
        scene.materials.emplace_back();
        std::ranges::copy(add_vertices(mesh), std::back_inserter(geometry_.triangles));
        return *object;
    }

    /// Takes the origin to the point and Y to the normal, with a random turn about it.
    dmat4 frame_at(const dvec3& point, const dvec3& normal) {
        const Axes axes = world_axes(normal);
        return translation(point) * dmat4(dmat3(axes.right, axes.up, -axes.forward)) * rotation(1, 360 * dice_.unit());
    }

    /// The flat face at the point, and the rest of its shell within a few hundredths of the scene's size.
    std::vector<uint32_t> region_at(const SamplePoint& point) {
        const Facet& seed = facet_at(point);
        const double radius = log_between(0.015, 0.08) * size_;
        std::vector<uint32_t> region;
        for (const uint32_t index : surfaces_.members(surfaces_.shells()[seed.shell])) {
            const Facet& facet = surfaces_.facets()[index];
            const auto is_near = [&](const dvec3& corner) { return glm::distance(corner, point.position) < radius; };
            if (facet.face == seed.face || std::ranges::all_of(surfaces_.corners_of(facet), is_near))
                region.push_back(index);
        }
        return region;
    }

    std::vector<uint32_t> facets_of(uint32_t object) const {
        std::vector<uint32_t> facets;
        for (uint32_t index = 0; index < surfaces_.facets().size(); ++index) {
            if (surfaces_.object_of(surfaces_.facets()[index]) == object) facets.push_back(index);
        }
        return facets;
    }

    bool is_sizeable(std::span<const uint32_t> facets) const {
        return surfaces_.area_of(facets) > 1e-4 * size_ * size_;
    }

    bool shut_in_a_lamp(const SamplePoint& point) {
        const double radius = log_between(0.003, 0.03) * size_;
        const dvec3 center = point.position + dice_.between(2.5, 6) * radius * point.normal;
        if (!is_free(center, 2 * radius)) return false;
        const bool is_round = either();
        const Mesh shape = under(frame_at(center, up_), (is_round ? ball(6) : box(dvec3(-1), dvec3(1))).placed(radius));
        const double build = dice_.unit();
        const uint32_t shade = add(build < 0.3 ? inside_out(shape) : shape);
        if (build > 0.7)
            add(under(glm::scale(translation(center), dvec3(0.9)) * translation(-center), inside_out(shape)), shade);
        const dvec3 place = center + dice_.in_cube(0.3 * radius);
        planted_.request.settings.lighting.lights.push_back(default_light(
            either() ? LightKind::point : LightKind::spot, {center - 8 * radius, center + 8 * radius}, up_, place));
        planted_.objects = {shade};
        planted_.variant = fmt::format("{} {}",
                                       build < 0.3   ? "inward"
                                       : build > 0.7 ? "thick"
                                                     : "outward",
                                       is_round ? "globe" : "box");
        return true;
    }

    bool double_faces(const SamplePoint& point) {
        const uint32_t object = surfaces_.object_of(facet_at(point));
        const bool is_whole = dice_.unit() < 0.3;
        const std::vector<uint32_t> facets = is_whole ? facets_of(object) : region_at(point);
        if (!is_sizeable(facets) || is_known(object)) return false;
        const double extent = std::min(std::sqrt(surfaces_.area_of(facets)), size_);
        const double offset = either() ? 0 : log_between(1e-5, 1e-3) * extent * (either() ? 1 : -1);
        const bool is_apart = either();
        const uint32_t copy = add(under(translation(offset * point.normal), mesh_of(facets)),
                                  is_apart ? std::nullopt : std::optional(object));
        planted_.objects = {copy};
        planted_.variant = fmt::format("{} {}, {}", offset == 0 ? "exact" : "near", is_whole ? "object" : "faces",
                                       is_apart ? "apart" : "joined");
        return true;
    }

    bool flip_faces(const SamplePoint& point) {
        const Facet& seed = facet_at(point);
        const FacetGroup& shell = surfaces_.shells()[seed.shell];
        const std::span<const uint32_t> members = surfaces_.members(shell);
        const bool is_closed = std::ranges::none_of(
            members, [&](uint32_t index) { return std::ranges::count(surfaces_.facets()[index].twins, no_facet) > 0; });
        const bool is_whole = is_closed && dice_.unit() < 0.3;
        const std::vector<uint32_t> facets = is_whole ? std::vector(members.begin(), members.end()) : region_at(point);
        // Most of a sheet, turned over, is a sheet again.
        if (!is_sizeable(facets) || is_known(surfaces_.object_of(seed)) ||
            (!is_closed && surfaces_.area_of(facets) > 0.4 * shell.area))
            return false;
        replace(facets, inside_out(mesh_of(facets)));
        planted_.objects = {surfaces_.object_of(seed)};
        planted_.variant = facets.size() == members.size() ? "whole solid" : is_closed ? "of a solid" : "of a sheet";
        return true;
    }

    bool smooth_edges(const SamplePoint& point) {
        const Facet& seed = facet_at(point);
        const uint32_t object = surfaces_.object_of(seed);
        if (dice_.unit() < 0.05) {
            const double half = log_between(0.008, 0.04) * size_;
            const dvec3 center = point.position + 0.9 * half * point.normal;
            if (!is_free(center, 2 * half, point.normal)) return false;
            Mesh crate =
                under(frame_at(center, point.normal), box(-half * dvec3(1.3, 1, 0.8), half * dvec3(1.3, 1, 0.8)));
            smooth_all_edges(crate);
            planted_.objects = {add(crate)};
            planted_.variant = "a new crate";
            return true;
        }
        const FacetGroup& face = surfaces_.faces()[seed.face];
        const auto is_square = [&](uint32_t twin) {
            return twin != no_facet && std::abs(glm::dot(surfaces_.facets()[twin / 3].normal, seed.normal)) < 0.1F;
        };
        const Material& material = surfaces_.material_of(seed);
        if (face.count < 2 || face.area < 0.01 * size_ * face.size || std::ranges::none_of(seed.twins, is_square) ||
            is_known(object) || material.normal_map.texture >= 0 || material.unlit)
            return false;
        const std::vector<uint32_t> facets = facets_of(object);
        Mesh mesh = mesh_of(facets);
        smooth_all_edges(mesh);
        replace(facets, mesh);
        planted_.objects = {object};
        planted_.variant = "an object";
        return true;
    }

    bool open_a_gap(const SamplePoint& point) {
        const double height = log_between(0.04, 0.15) * size_;
        const double half = dice_.between(0.5, 1) * height;
        const double gap = log_between(0.004, 0.03) * height;
        const double depth = log_between(0.25, 4) * gap;
        dmat4 frame = frame_at(point.position, point.normal);
        const auto is_on_floor = [&](const dvec3& place) {
            const Contact contact = cast({transformed(frame, place + dvec3(0, gap, 0)), -point.normal, 2 * gap});
            return std::abs(contact.distance - gap) < 0.1 * gap;
        };
        if (is_free(point.position + gap / 2 * point.normal, 1.5 * height, point.normal) &&
            std::ranges::all_of(std::array{-half, half}, [&](double x) {
                return is_on_floor({x, 0, 20 * gap}) && is_on_floor({x, 0, -20 * gap});
            })) {
            planted_.variant = "on the model";
        } else if (dice_.unit() < 0.02) {
            const dvec3 center = point.position + 2 * height * point.normal;
            if (!is_free(center, 1.8 * height)) return false;
            frame = frame_at(center, up_);
            add(under(frame, box({-1.2 * half, -depth, -height}, {1.2 * half, 0, height})));
            planted_.variant = "on a new slab";
        } else {
            return false;
        }
        if (either()) {
            planted_.objects = {add(under(frame, box({-half, gap, 0}, {half, height, depth})))};
            planted_.variant += ", under";
        } else {
            planted_.objects = {add(under(frame, box({-half, -gap / 4, 0}, {-gap / 2, height, depth}))),
                                add(under(frame, box({gap / 2, -gap / 4, 0}, {half, height, depth})))};
            planted_.variant += ", between";
        }
        return true;
    }

    bool add_a_stray(const SamplePoint& point) {
        Lighting& lighting = planted_.request.settings.lighting;
        const auto sun = std::ranges::find(lighting.lights, LightKind::sun, &Light::kind);
        if (sun == lighting.lights.end()) return false;
        const dvec3 way = direction_of(*sun, up_);
        if (glm::dot(way, point.normal) < 0.2 || cast(point.toward(way)).is_hit()) return false;
        const dvec3 center = point.position + log_between(0.7, 30) * size_ * way;
        const double half = log_between(0.002, 0.02) * size_;
        planted_.objects = {add(under(frame_at(center, dice_.direction()), box(dvec3(-half), dvec3(half))))};
        return true;
    }

    void scale_and_turn() {
        const double scale = log_between(1e-3, 1e3);
        const dmat3 turn(glm::rotate(dmat4(1), dice_.between(0, 2 * std::numbers::pi), dice_.direction()));
        const dmat4 matrix = translation(dice_.in_cube(scale * size_)) * dmat4(scale * turn);
        const dvec3 origin = transformed(matrix, geometry_.origin);
        const dvec3 shift = dice_.in_cube(scale * size_ / 2);
        for (vec3& position : geometry_.positions) position = scale * turn * dvec3(position) + shift;
        for (vec3& normal : geometry_.normals) normal = turn * dvec3(normal);
        for (Part& part : geometry_.parts) part.gap = static_cast<float>(scale * (part.gap + 1e-6 * size_));
        geometry_.origin = origin - shift;

        auto& [scene, settings, limit] = planted_.request;
        scene.geometry = std::make_shared<Geometry>(std::move(geometry_));
        scene.unit = Unit::unknown;
        for (Object& object : scene.objects) object.bounds = transformed(object.bounds, matrix);
        for (Sphere& sphere : scene.spheres)
            sphere = {transformed(matrix, sphere.center), scale * sphere.radius, sphere.object, sphere.material};
        for (Light& light : settings.lighting.lights) {
            light.direction = turn * direction_of(light, up_);
            light.place.reset();
            light.position = transformed(matrix, light.position);
            light.radius *= scale;
            light.size *= scale;
            if (light.kind != LightKind::sun) light.intensity *= scale * scale;
        }
        settings.lighting.ground.reset();
        settings.lighting.zenith = turn * up_;
        settings.camera = {transformed(matrix, settings.camera.eye), transformed(matrix, settings.camera.target),
                           turn * up_};
    }

    const AuditReport& known_;
    Caster caster_;
    Surfaces surfaces_;
    Dice dice_;
    Geometry geometry_;
    Planted planted_;
    dvec3 up_;
    double size_ = 0;
};

}  // namespace

void smooth_all_edges(Mesh& mesh) {
    std::map<std::array<double, 3>, dvec3> sums;
    const auto sum_at = [&](const dvec3& at) -> dvec3& {
        return sums.try_emplace({at.x, at.y, at.z}, 0).first->second;
    };
    for (const uvec3& triangle : mesh.triangles) {
        for (int corner = 0; corner < 3; ++corner) {
            const dvec3& tip = mesh.positions[triangle[corner]];
            const dvec3 a = glm::normalize(mesh.positions[triangle[(corner + 1) % 3]] - tip);
            const dvec3 b = glm::normalize(mesh.positions[triangle[(corner + 2) % 3]] - tip);
            const dvec3 share = std::acos(glm::dot(a, b)) * glm::normalize(glm::cross(a, b));
            if (std::isfinite(glm::length(share))) sum_at(tip) += share;
        }
    }
    mesh.normals.clear();
    for (const dvec3& at : mesh.positions)
        mesh.normals.emplace_back(glm::length(sum_at(at)) > 0 ? glm::normalize(sum_at(at)) : dvec3(0));
}

Mesh inside_out(Mesh mesh) {
    for (uvec3& triangle : mesh.triangles) std::swap(triangle.y, triangle.z);
    for (vec3& normal : mesh.normals) normal = -normal;
    return mesh;
}

std::optional<Planted> plant_fault(RenderSession& session, const Scene& model, const AuditReport& known,
                                   ShadowFault kind, uint32_t seed) {
    session.set_scene(model);
    return Planter(session, model, known, kind, seed).plant();
}

AuditReport audit_in(RenderSession& session, const AuditRequest& request) {
    session.set_scene(request.scene);
    return audit(request, tracer_on(session.render_device()));
}

bool is_found(const Planted& planted, const AuditReport& report) {
    return std::ranges::any_of(report.findings, [&](const AuditFinding& finding) {
        return finding.kind == planted.kind &&
               std::ranges::find_first_of(finding.objects, planted.objects) != finding.objects.end();
    });
}

}  // namespace gnomon::test
