#include "engine/render/check/stand_in.h"

#include <algorithm>

namespace gnomon::checking {
namespace {

constexpr size_t max_stand_in_triangles = 8192;
constexpr uint64_t max_weighed_triangles = 2'000'000;

struct PlacedPart {
    Part part;
    glm::dmat4x3 transform{1};  ///< to the geometry's coordinates
};

struct PlacedTriangle {
    float size;
    uint32_t part;  ///< among the placed parts
    uint32_t triangle;
};

std::vector<PlacedPart> placed_parts_of(const Geometry& geometry) {
    std::vector<PlacedPart> placed;
    const size_t first_baked =
        geometry.meshes.empty() ? 0 : geometry.meshes.back().first_part + geometry.meshes.back().part_count;
    for (size_t i = first_baked; i < geometry.parts.size(); ++i) placed.push_back({geometry.parts[i]});
    const size_t step = geometry.instances.size() / max_stand_in_triangles + 1;
    for (size_t i = 0; i < geometry.instances.size(); i += step) {
        const MeshInstance& instance = geometry.instances[i];
        const StoredMesh& mesh = geometry.meshes[instance.mesh];
        glm::dmat4x3 transform = instance.transform;
        transform[3] = instance.transform * glm::dvec4(mesh.origin, 1) - geometry.origin;
        for (uint32_t k = 0; k < mesh.part_count; ++k) {
            Part part = geometry.parts[mesh.first_part + k];
            part.object = instance.object;
            part.material += static_cast<uint32_t>(instance.material_shift);
            placed.push_back({part, transform});
        }
    }
    return placed;
}

vec3 placed_corner(const Geometry& geometry, const PlacedPart& placed, uint32_t triangle, int corner) {
    return placed.transform * glm::dvec4(geometry.positions[geometry.triangles[triangle][corner]], 1);
}

/// In the order of their parts.
std::vector<PlacedTriangle> largest_triangles(const Geometry& geometry, const std::vector<PlacedPart>& parts) {
    uint64_t total = 0;
    for (const PlacedPart& placed : parts) total += placed.part.triangle_count;
    const uint64_t step = total / max_weighed_triangles + 1;
    std::vector<PlacedTriangle> triangles;
    for (uint32_t index = 0; index < parts.size(); ++index) {
        for (uint64_t i = 0; i < parts[index].part.triangle_count; i += step) {
            const auto triangle = static_cast<uint32_t>(parts[index].part.first_triangle + i);
            const auto corner = [&](int which) { return placed_corner(geometry, parts[index], triangle, which); };
            const float size = glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
            if (size > 0 && std::isfinite(size)) triangles.push_back({size, index, triangle});
        }
    }
    const auto end = triangles.begin() + static_cast<ptrdiff_t>(std::min(triangles.size(), max_stand_in_triangles));
    std::nth_element(triangles.begin(), end, triangles.end(),
                     [](const auto& a, const auto& b) { return a.size > b.size; });
    triangles.erase(end, triangles.end());
    std::sort(triangles.begin(), triangles.end(),
              [](const auto& a, const auto& b) { return std::tie(a.part, a.triangle) < std::tie(b.part, b.triangle); });
    return triangles;
}

void copy_triangle(const Geometry& from, const PlacedPart& placed, uint32_t triangle, Geometry& to) {
    const auto first = static_cast<uint32_t>(to.positions.size());
    to.triangles.emplace_back(first, first + 1, first + 2);
    for (int corner = 0; corner < 3; ++corner) {
        const uint32_t vertex = from.triangles[triangle][corner];
        to.positions.push_back(placed_corner(from, placed, triangle, corner));
        if (!from.normals.empty())
            to.normals.push_back(placed.transform == glm::dmat4x3(1) ? from.normals[vertex] : vec3(0));
        if (!from.colors.empty()) to.colors.push_back(from.colors[vertex]);
        for (size_t set = 0; set < from.uvs.size(); ++set) {
            if (!from.uvs.at(set).empty()) to.uvs.at(set).push_back(from.uvs.at(set)[vertex]);
        }
    }
}

/// Takes the nearest texels, of `channels` values each, and changes `size` to that of the result.
template <class Value>
std::vector<Value> shrunk(const std::vector<Value>& texels, Size& size, size_t channels, uint32_t max_side) {
    const Size from = size;
    size = {std::min(from.width, max_side), std::min(from.height, max_side)};
    std::vector<Value> result;
    for (size_t y = 0; y < size.height; ++y) {
        for (size_t x = 0; x < size.width; ++x) {
            const Value* texel =
                &texels[(y * from.height / size.height * from.width + x * from.width / size.width) * channels];
            result.insert(result.end(), texel, texel + channels);
        }
    }
    return result;
}

}  // namespace

Scene stand_in_for(const Scene& scene) {
    const Geometry& whole = *scene.geometry;
    const auto geometry = std::make_shared<Geometry>();
    geometry->origin = whole.origin;
    const std::vector<PlacedPart> parts = placed_parts_of(whole);
    std::optional<uint32_t> last_part;
    for (const PlacedTriangle& kept : largest_triangles(whole, parts)) {
        const Part& part = parts[kept.part].part;
        if (std::exchange(last_part, kept.part) != kept.part)
            geometry->parts.push_back(
                {static_cast<uint32_t>(geometry->triangles.size()), 0, part.object, part.material});
        ++geometry->parts.back().triangle_count;
        copy_triangle(whole, parts[kept.part], kept.triangle, *geometry);
    }
    for (const Texture& texture : whole.textures) {
        Texture& small = geometry->textures.emplace_back(Texture{texture.name, texture.size});
        small.rgba = shrunk(texture.rgba, small.size, 4, 8);
    }
    Scene result = scene;
    result.geometry = geometry;
    result.spheres.resize(std::min(scene.spheres.size(), max_stand_in_triangles));
    result.playhead.reset();
    result.attached_nodes.clear();
    for (Object& object : result.objects)
        object = {
            .name = object.name, .bounds = object.bounds, .hidden = object.hidden, .casts_shadow = object.casts_shadow};
    return result;
}

Settings stand_in_for(const Settings& settings, std::optional<Size> group) {
    Settings result = settings;
    if (const auto& whole = settings.lighting.environment.map) {
        const auto map = std::make_shared<EnvironmentMap>(EnvironmentMap{whole->file, whole->size});
        map->texels = shrunk(whole->texels, map->size, 1, 32);
        result.lighting.environment.map = map;
    }
    const KernelChoice& asked = settings.launch.every_kernel;
    result.launch = {
        .every_kernel = {group, asked.stack, asked.walk}, .ignores_tuning = true, .traversal = Traversal::bvh};
    return result;
}

Size stand_in_for(Size picture, Size group, Size groups) {
    const auto side = [](uint32_t whole, uint32_t step, uint32_t count) {
        return std::min(whole, (count - 1) * step + (whole - 1) % step + 1);
    };
    return {side(picture.width, group.width, groups.width), side(picture.height, group.height, groups.height)};
}

}  // namespace gnomon::checking
