// Face normals are weighted by their angle at the corner (Thürmer and Wüthrich, 1998), so that the result does not
// depend on how a polygon was triangulated.
#include "engine/formats/finish/normals.h"

#include <algorithm>
#include <tuple>

#include "engine/formats/finish/fans.h"
#include "engine/formats/parallel.h"

namespace gnomon {
namespace {

constexpr vec3 missing(0);

vec3 unit_or_zero(const dvec3& vector) {
    const double length = glm::length(vector);
    return length > 0 ? vec3(vector * (1 / length)) : missing;
}

/// A triangle's contribution at one of its corners.
struct Wedge {
    vec3 normal;
    float angle;
    SmoothingGroup group;
    uint32_t vertex;
    bool has_given_normal;
};

/// A corner that needs a different normal from its vertex's.
struct Split {
    uint32_t vertex;
    vec3 normal;
    uint32_t corner;

    auto key() const { return std::tie(vertex, normal.x, normal.y, normal.z); }
};

vec3 smoothed_normal(const Wedge& own, const std::vector<Wedge>& wedges) {
    if (own.group == shade_flat) return own.has_given_normal ? own.normal : missing;
    static const auto crease = static_cast<float>(std::cos(glm::radians(crease_angle)));
    // Even within a smoothing group, the back of a two-sided sheet must not cancel its front.
    const float min_cosine = own.group == smooth_by_crease ? crease : -0.9F;
    // Subsampling a huge fan gives as good a normal, and keeps the time linear.
    const size_t step = 1 + wedges.size() / 64;
    vec3 sum(0);
    for (size_t index = 0; index < wedges.size(); index += step) {
        const Wedge& other = wedges[index];
        if (other.group == own.group && glm::dot(own.normal, other.normal) >= min_cosine) {
            sum += other.angle * other.normal;
        }
    }
    return glm::dot(sum, own.normal) > 0 ? unit_or_zero(sum) : own.normal;
}

/// Whether no two wedges can have a crease between them, so that one normal serves them all. That is true of most fans.
bool has_no_crease(const std::vector<Wedge>& wedges) {
    static const auto min_cosine = static_cast<float>(std::cos(glm::radians(0.49 * crease_angle)));
    return std::all_of(wedges.begin(), wedges.end(), [&](const Wedge& wedge) {
        return wedge.group == wedges[0].group && wedge.group != shade_flat &&
               glm::dot(wedge.normal, wedges[0].normal) >= min_cosine;
    });
}

class Smoother {
public:
    Smoother(Geometry& geometry, std::span<const SmoothingGroup> groups)
        : geometry_(geometry), groups_(groups), given_(geometry.normals.size()), set_(geometry.normals.size()) {
        for_each_index(given_.size(), [&](size_t vertex) { given_[vertex] = geometry.normals[vertex] != missing; });
    }

    bool has_work() const {
        for (size_t triangle = 0; triangle < geometry_.triangles.size(); ++triangle) {
            const int given = given_count(triangle);
            if (given < 3 && (given > 0 || group_of(triangle) != shade_flat)) return true;
        }
        return false;
    }

    /// No vertex is in two fans, so fans can be smoothed in parallel. `wedges` is scratch space.
    void smooth(std::span<const uint32_t> fan, std::vector<Wedge>& wedges, std::vector<Split>& splits) {
        wedges.clear();
        for (const uint32_t corner : fan) wedges.push_back(wedge_at(corner));
        const vec3 common = !fan.empty() && has_no_crease(wedges) ? smoothed_normal(wedges[0], wedges) : missing;
        const auto earlier = static_cast<ptrdiff_t>(splits.size());
        for (size_t index = 0; index < fan.size(); ++index) {
            const uint32_t vertex = wedges[index].vertex;
            if (given_[vertex] != 0) continue;
            const vec3 normal = common != missing ? common : smoothed_normal(wedges[index], wedges);
            if (set_[vertex] == 0) geometry_.normals[vertex] = normal;
            set_[vertex] = 1;
            if (geometry_.normals[vertex] != normal) splits.push_back({vertex, normal, fan[index]});
        }
        std::sort(splits.begin() + earlier, splits.end(), [](auto& a, auto& b) { return a.key() < b.key(); });
    }

private:
    SmoothingGroup group_of(size_t triangle) const { return groups_.empty() ? smooth_by_crease : groups_[triangle]; }

    int given_count(size_t triangle) const {
        const uvec3& corners = geometry_.triangles[triangle];
        return given_[corners.x] + given_[corners.y] + given_[corners.z];
    }

    Wedge wedge_at(uint32_t corner) const {
        const uint32_t triangle = corner / 3;
        const auto vertex = [&](uint32_t step) {
            return geometry_.triangles[triangle][static_cast<int>((corner + step) % 3)];
        };
        const dvec3 tip(geometry_.positions[vertex(0)]);
        const dvec3 next = dvec3(geometry_.positions[vertex(1)]) - tip;
        const dvec3 last = dvec3(geometry_.positions[vertex(2)]) - tip;
        const dvec3 edge_cross = glm::cross(next, last);
        const auto cosine =
            static_cast<float>(glm::dot(next, last) / std::sqrt(glm::dot(next, next) * glm::dot(last, last)));
        return {unit_or_zero(edge_cross), edge_cross == dvec3(0) ? 0 : std::acos(std::clamp(cosine, -1.0F, 1.0F)),
                group_of(triangle), vertex(0), given_count(triangle) > 0};
    }

    Geometry& geometry_;
    std::span<const SmoothingGroup> groups_;
    std::vector<uint8_t> given_;
    std::vector<uint8_t> set_;
};

/// Equal splits are adjacent in their list, and share one new vertex.
std::vector<uint32_t> split_vertices(Geometry& geometry, const std::vector<std::vector<Split>>& lists) {
    const auto is_new = [](const std::vector<Split>& list, size_t index) {
        return index == 0 || list[index - 1].key() != list[index].key();
    };
    size_t total = geometry.positions.size();
    for (const std::vector<Split>& list : lists) {
        for (size_t index = 0; index < list.size(); ++index) total += is_new(list, index) ? 1 : 0;
    }
    std::vector<uint32_t> copied;
    geometry.positions.reserve(total);
    for_each_attribute([&](auto& values, auto) { values.reserve(values.empty() ? 0 : total); }, geometry);
    for (const std::vector<Split>& list : lists) {
        for (size_t index = 0; index < list.size(); ++index) {
            const Split& split = list[index];
            if (is_new(list, index)) {
                const auto copy = [&](auto& values, auto) {
                    if (!values.empty()) values.push_back(values[split.vertex]);
                };
                copied.push_back(split.vertex);
                copy(geometry.positions, 0);
                for_each_attribute(copy, geometry);
                geometry.normals.back() = split.normal;
            }
            geometry.triangles[split.corner / 3][static_cast<int>(split.corner % 3)] =
                static_cast<uint32_t>(geometry.positions.size() - 1);
        }
    }
    return copied;
}

std::vector<std::vector<Split>> smooth_all(const Geometry& geometry, Smoother& smoother, const Progress& progress) {
    constexpr size_t block = 16'384;
    progress.report(0, "Building normals");
    const VertexFans fans(geometry);
    std::vector<std::vector<Split>> splits(fans.size() / block + 1);
    for_each_block(fans.size(), block, [&](size_t begin, size_t end) {
        progress.report(0.5, "Building normals");
        std::vector<Wedge> wedges;
        for (size_t fan = begin; fan < end; ++fan) smoother.smooth(fans[fan], wedges, splits[begin / block]);
    });
    return splits;
}

}  // namespace

std::vector<uint32_t> complete_normals(Geometry& geometry, std::span<const SmoothingGroup> groups,
                                       const Progress& progress) {
    std::vector<vec3>& normals = geometry.normals;
    for_each_index(normals.size(), [&](size_t vertex) {
        // A normal that is of unit length to within rounding stays as the file has it.
        const dvec3 normal(normals[vertex]);
        if (std::abs(glm::dot(normal, normal) - 1) > 1e-6) normals[vertex] = unit_or_zero(normal);
    });
    normals.resize(geometry.positions.size(), missing);
    Smoother smoother(geometry, groups);
    std::vector<uint32_t> copied;
    if (smoother.has_work()) copied = split_vertices(geometry, smooth_all(geometry, smoother, progress));
    if (std::all_of(normals.begin(), normals.end(), [](const vec3& normal) { return normal == missing; })) {
        normals = std::vector<vec3>();
    }
    return copied;
}

}  // namespace gnomon
