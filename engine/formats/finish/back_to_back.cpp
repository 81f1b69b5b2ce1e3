#include "engine/formats/finish/back_to_back.h"

#include <atomic>
#include <numeric>

#include "engine/formats/finish/aabb_tree.h"
#include "engine/formats/finish/fans.h"
#include "engine/formats/parallel.h"

namespace gnomon {
namespace {

using Corners = std::array<dvec3, 3>;

/// The minimum cosine between parallel faces, and the gap that is allowed between them, as a fraction of a face's size.
constexpr double parallel_cosine = 0.9999;
constexpr double tolerance = 2e-4;

dvec3 edge_cross(const Corners& corners) {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
}

struct Overlap {
    double area = 0;
    double gap = 0;
};

/// Clips `other` to the outline of `face` by the Sutherland-Hodgman algorithm, and measures what is left.
Overlap overlap_of(const Corners& face, const dvec3& normal, const Corners& other) {
    std::vector<dvec3> outline(other.begin(), other.end());
    for (size_t edge = 0; edge < 3; ++edge) {
        const dvec3 inward = glm::cross(normal, face[(edge + 1) % 3] - face[edge]);
        std::vector<dvec3> kept;
        for (size_t at = 0; at < outline.size(); ++at) {
            const dvec3& next = outline[(at + 1) % outline.size()];
            const double here = glm::dot(outline[at] - face[edge], inward);
            const double there = glm::dot(next - face[edge], inward);
            if (here >= 0) kept.push_back(outline[at]);
            if ((here >= 0) != (there >= 0)) kept.push_back(glm::mix(outline[at], next, here / (here - there)));
        }
        outline = std::move(kept);
    }
    Overlap overlap;
    for (size_t at = 0; at < outline.size(); ++at) {
        overlap.area -= glm::dot(edge_cross({outline[0], outline[at], outline[(at + 1) % outline.size()]}), normal) / 2;
        overlap.gap = std::max(overlap.gap, std::abs(glm::dot(outline[at] - face[0], normal)));
    }
    return overlap;
}

class BackToBackFinder {
public:
    BackToBackFinder(std::span<const Material> materials, Geometry& geometry)
        : materials_(materials), geometry_(geometry), parts_(geometry.triangles.size()), normals_(parts_.size()) {
        for (uint32_t index = 0; index < geometry.parts.size(); ++index)
            std::fill_n(&parts_[geometry.parts[index].first_triangle], geometry.parts[index].triangle_count, index);
        for_each_index(normals_.size(), [&](size_t triangle) { normals_[triangle] = normal_of(triangle); });
    }

    void run() {
        VertexFans fans(geometry_);
        if (match_diagonals(fans)) fans = VertexFans(geometry_);
        const std::vector<AabbTree::Item> candidates = find_candidates(fans);
        if (candidates.empty()) return;
        const AabbTree tree(candidates);
        std::vector<Part> marks(candidates.size());
        for_each_block(candidates.size(), 256, [&](size_t begin, size_t end) {
            for (size_t index = begin; index < end; ++index) marks[index] = backing_of(candidates[index], tree);
        });
        std::erase_if(marks, [](const Part& mark) { return !mark.backed_by; });
        split_parts(marks);
    }

private:
    Corners corners_of(size_t triangle) const {
        const uvec3& vertices = geometry_.triangles[triangle];
        return {geometry_.positions[vertices.x], geometry_.positions[vertices.y], geometry_.positions[vertices.z]};
    }

    /// Zero for a triangle that is degenerate at rest, and has an area only in some pose.
    vec3 normal_of(size_t triangle) const {
        const dvec3 normal = edge_cross(corners_of(triangle));
        return normal == dvec3(0) ? normal : glm::normalize(normal);
    }
    const Part& part_of(size_t triangle) const { return geometry_.parts[parts_[triangle]]; }
    bool are_opposed(size_t a, size_t b) const { return glm::dot(normals_[a], normals_[b]) < -parallel_cosine; }

    /// Whether two triangles differ in material or colour. Solid glass that touches something keeps both its sides,
    /// because a ray must know when it leaves the glass.
    bool look_different(size_t a, size_t b) const {
        for (const size_t triangle : {a, b}) {
            const Material& material = materials_[part_of(triangle).material];
            if (material.transmission > 0 && !material.thin) return false;
        }
        const auto color = [&](size_t triangle) {
            const uvec3& at = geometry_.triangles[triangle];
            return glm::max(glm::max(geometry_.colors[at.x], geometry_.colors[at.y]), geometry_.colors[at.z]);
        };
        return part_of(a).material != part_of(b).material || (!geometry_.colors.empty() && color(a) != color(b));
    }

    /// If a triangle and the next form a non-planar quad, returns its vertices in order, from one end of the shared
    /// edge.
    std::optional<std::array<uint32_t, 4>> quad_at(size_t first) const {
        if (first + 1 >= parts_.size() || parts_[first] != parts_[first + 1]) return std::nullopt;
        const float cosine = glm::dot(normals_[first], normals_[first + 1]);
        if (cosine < 0.7F || cosine >= 1) return std::nullopt;
        const uvec3& a = geometry_.triangles[first];
        const uvec3& b = geometry_.triangles[first + 1];
        for (int i = 0; i < 9; ++i) {
            const int own = i / 3;
            if (same_position(a[own], b[i % 3]) && same_position(a[(own + 2) % 3], b[(i + 1) % 3]))
                return std::array{a[own], a[(own + 1) % 3], a[(own + 2) % 3], b[(i + 2) % 3]};
        }
        return std::nullopt;
    }

    bool same_position(uint32_t a, uint32_t b) const { return geometry_.positions[a] == geometry_.positions[b]; }

    /// The two sides of a non-planar quad do not coincide if they are split along different diagonals, so the later
    /// side's diagonal is flipped. Returns whether any was.
    bool match_diagonals(const VertexFans& fans) {
        constexpr size_t largest_fan = 48;
        std::vector<std::atomic<bool>> is_crossed(parts_.size());
        for_each_block(fans.size(), 4096, [&](size_t begin, size_t end) {
            std::vector<std::pair<uint32_t, std::array<uint32_t, 4>>> quads;
            for (size_t fan = begin; fan < end; ++fan) {
                if (fans[fan].size() > largest_fan) continue;
                quads.clear();
                for (const uint32_t corner : fans[fan]) {
                    const auto quad = quad_at(corner / 3);
                    if (!quad) continue;
                    for (const auto& [earlier, other] : quads) {
                        if (have_crossed_diagonals(*quad, other) && look_different(corner / 3, earlier))
                            is_crossed[corner / 3] = true;
                    }
                    quads.emplace_back(corner / 3, *quad);
                }
            }
        });
        bool has_changed = false;
        for (size_t first = 0; first < parts_.size(); ++first) {
            const auto quad = is_crossed[first] ? quad_at(first) : std::nullopt;
            if (!quad) continue;
            const auto& [a, b, c, d] = *quad;
            const auto& at = geometry_.positions;
            // A concave quad has only one diagonal.
            if (!(glm::dot(edge_cross({at[a], at[b], at[d]}), edge_cross({at[b], at[c], at[d]})) > 0)) continue;
            geometry_.triangles[first] = {a, b, d};
            geometry_.triangles[first + 1] = {b, c, d};
            for (const size_t triangle : {first, first + 1}) normals_[triangle] = normal_of(triangle);
            has_changed = true;
        }
        return has_changed;
    }

    bool have_crossed_diagonals(const std::array<uint32_t, 4>& a, const std::array<uint32_t, 4>& b) const {
        const auto runs_back_from = [&](size_t start) {
            return same_position(a[0], b[start]) && same_position(a[1], b[start - 1]) &&
                   same_position(a[2], b[(start + 2) % 4]) && same_position(a[3], b[(start + 1) % 4]);
        };
        return runs_back_from(1) || runs_back_from(3);
    }

    /// Calls `visit` with pairs of parallel triangles, enough to connect all parallel triangles within each of those
    /// fans.
    template <class Visit>
    void link_parallels(const VertexFans& fans, size_t begin, size_t end, const Visit& visit) const {
        const vec3 sort_axis(0.3178F, 0.5713F, 0.7567F);
        std::vector<std::pair<float, uint32_t>> sort_keys;
        for (size_t fan = begin; fan < end; ++fan) {
            sort_keys.clear();
            for (const uint32_t corner : fans[fan])
                sort_keys.emplace_back(std::abs(glm::dot(normals_[corner / 3], sort_axis)), corner / 3);
            std::sort(sort_keys.begin(), sort_keys.end());
            for (size_t at = 1; at < sort_keys.size(); ++at) {
                const uint32_t a = sort_keys[at - 1].second;
                const uint32_t b = sort_keys[at].second;
                if (std::abs(glm::dot(normals_[a], normals_[b])) > parallel_cosine) visit(a, b);
            }
        }
    }

    /// The candidates in index order: the triangles of each connected planar region in which two triangles face
    /// opposite ways and look different. The regions are found by union-find.
    std::vector<AabbTree::Item> find_candidates(const VertexFans& fans) const {
        std::vector<std::atomic<bool>> is_seed(parts_.size());
        for_each_block(fans.size(), 4096, [&](size_t begin, size_t end) {
            link_parallels(fans, begin, end, [&](uint32_t a, uint32_t b) {
                if (are_opposed(a, b) && look_different(a, b)) is_seed[a] = true;
            });
        });
        if (std::find(is_seed.begin(), is_seed.end(), true) == is_seed.end()) return {};

        std::vector<uint32_t> parents(parts_.size());
        std::iota(parents.begin(), parents.end(), 0);
        const auto find_root = [&](uint32_t triangle) {
            while (parents[triangle] != triangle) triangle = parents[triangle] = parents[parents[triangle]];
            return triangle;
        };
        link_parallels(fans, 0, fans.size(), [&](uint32_t a, uint32_t b) {
            const uint32_t root = find_root(a);
            parents[find_root(b)] = root;
        });
        for (uint32_t triangle = 0; triangle < parents.size(); ++triangle) {
            if (is_seed[triangle]) is_seed[find_root(triangle)] = true;
        }
        std::vector<AabbTree::Item> candidates;
        for (uint32_t triangle = 0; triangle < parents.size(); ++triangle) {
            if (!is_seed[find_root(triangle)]) continue;
            Bounds box;
            for (const dvec3& corner : corners_of(triangle)) box.grow(corner);
            const double padding = padding_of(box);
            candidates.push_back({{box.min - padding, box.max + padding}, triangle});
        }
        return candidates;
    }

    /// The padding that covers the rounding to an exporter's digits, and then to floats.
    static double padding_of(const Bounds& box) {
        return tolerance * box.diagonal() + 0x1p-22 * glm::length(box.center());
    }

    /// Returns the triangle as a part, with `backed_by` set if the opposite faces of one object cover it.
    Part backing_of(const AabbTree::Item& candidate, const AabbTree& tree) const {
        const uint32_t triangle = candidate.number;
        const Corners corners = corners_of(triangle);
        const dvec3 normal = glm::normalize(edge_cross(corners));
        const double area = glm::length(edge_cross(corners)) / 2;
        const double padding = padding_of(candidate.box);
        Part part{triangle, 1, part_of(triangle).object, part_of(triangle).material};
        double uncovered_area = (1 - 10 * tolerance) * area;
        // Limit the work, because the AABBs of a fan of slivers all overlap.
        size_t tries_left = 100'000;
        tree.for_each_overlap(candidate.box, [&](uint32_t other) {
            const uint32_t object = part_of(other).object;
            if (are_opposed(triangle, other) && look_different(triangle, other) &&
                part.backed_by.value_or(object) == object) {
                const Overlap overlap = overlap_of(corners, normal, corners_of(other));
                if (overlap.gap <= padding && overlap.area > 1e-6 * area) {
                    part.backed_by = object;
                    part.gap = std::max(part.gap, static_cast<float>(overlap.gap));
                    uncovered_area -= overlap.area;
                }
            }
            return uncovered_area > 0 && --tries_left > 0;
        });
        if (uncovered_area > 0) part.backed_by.reset();
        return part;
    }

    void split_parts(const std::vector<Part>& marks) {
        std::vector<Part> parts;
        const auto add = [&](const Part& part) {
            Part* last = parts.empty() ? nullptr : &parts.back();
            if (last != nullptr && std::tie(last->object, last->material, last->backed_by) ==
                                       std::tie(part.object, part.material, part.backed_by)) {
                last->triangle_count += part.triangle_count;
                last->gap = std::max(last->gap, part.gap);
            } else if (part.triangle_count > 0) {
                parts.push_back(part);
            }
        };
        auto mark = marks.begin();
        for (const Part& part : geometry_.parts) {
            const uint32_t end = part.first_triangle + part.triangle_count;
            uint32_t next = part.first_triangle;
            for (; mark != marks.end() && mark->first_triangle < end; ++mark) {
                add({next, mark->first_triangle - next, part.object, part.material});
                add(*mark);
                next = mark->first_triangle + 1;
            }
            add({next, end - next, part.object, part.material});
        }
        geometry_.parts = std::move(parts);
    }

    std::span<const Material> materials_;
    Geometry& geometry_;
    // Each triangle's part and unit normal.
    std::vector<uint32_t> parts_;
    std::vector<vec3> normals_;
};

}  // namespace

void mark_back_to_back(std::span<const Material> materials, Geometry& geometry) {
    const auto differs = [&](const Part& part) { return part.material != geometry.parts[0].material; };
    if (!geometry.colors.empty() || std::any_of(geometry.parts.begin(), geometry.parts.end(), differs))
        BackToBackFinder(materials, geometry).run();
}

}  // namespace gnomon
