#include "engine/scene/validation.h"

#include <algorithm>

#include "engine/support/error.h"

namespace gnomon {
namespace {

bool is_finite(const dvec3& vector) {
    return std::isfinite(vector.x + vector.y + vector.z);
}

void require_index(std::string_view owner, size_t number, std::string_view what, size_t index, size_t count) {
    if (index >= count) fail("{} {} names {} {}, and the scene has only {}", owner, number, what, index, count);
}

void require_vertices(const Geometry& geometry) {
    const size_t vertices = geometry.positions.size();
    for (size_t i = 0; i < vertices; ++i) {
        if (!is_finite(geometry.positions[i])) fail("position {} is not finite", i);
    }
    for (size_t i = 0; i < geometry.normals.size(); ++i) {
        const float length = glm::length(geometry.normals[i]);
        if (length != 0 && !(std::abs(length - 1) < 1e-3F)) fail("normal {} has length {}, not 1 or 0", i, length);
    }
    for (const auto& [name, count] : {std::pair("normals", geometry.normals.size()),
                                      {"UVs", geometry.uvs[0].size()},
                                      {"second UVs", geometry.uvs[1].size()},
                                      {"colours", geometry.colors.size()}}) {
        if (count != 0 && count != vertices) fail("there are {} {} for {} positions", count, name, vertices);
    }
}

}  // namespace

void validate(const Geometry& geometry) {
    require_vertices(geometry);
    for (size_t i = 0; i < geometry.triangles.size(); ++i) {
        const uvec3& corners = geometry.triangles[i];
        require_index("triangle", i, "position", std::max({corners.x, corners.y, corners.z}),
                      geometry.positions.size());
    }
    size_t covered = 0;
    for (const Part& part : geometry.parts) {
        if (part.first_triangle != covered)
            fail("a part starts at triangle {}, and must at {}", part.first_triangle, covered);
        covered += part.triangle_count;
    }
    if (covered != geometry.triangles.size())
        fail("the parts hold {} triangles, and there are {}", covered, geometry.triangles.size());
    for (const Texture& texture : geometry.textures) {
        if (texture.rgba.empty() || texture.rgba.size() != 4 * texture.size.area()) {
            fail("texture \"{}\" has {} bytes for {}x{} texels", texture.name, texture.rgba.size(), texture.size.width,
                 texture.size.height);
        }
    }
}

void validate(const Scene& scene) {
    if (!scene.geometry) fail("the scene's geometry is null");
    const auto require_owners = [&](std::string_view name, const auto& pieces) {
        for (size_t i = 0; i < pieces.size(); ++i) {
            require_index(name, i, "object", pieces[i].object, scene.objects.size());
            require_index(name, i, "material", pieces[i].material, scene.materials.size());
        }
    };
    require_owners("part", scene.geometry->parts);
    for (size_t i = 0; i < scene.geometry->parts.size(); ++i) {
        if (const std::optional<uint32_t> object = scene.geometry->parts[i].backed_by)
            require_index("part", i, "object", *object, scene.objects.size());
    }
    require_owners("sphere", scene.spheres);
    for (size_t i = 0; i < scene.spheres.size(); ++i) {
        const Sphere& sphere = scene.spheres[i];
        if (!is_finite(sphere.center + sphere.radius) || sphere.radius <= 0)
            fail("sphere {} needs a finite centre, and a radius above 0", i);
    }
    for (const Object& object : scene.objects) {
        if (!is_finite(object.offset)) fail("the offset of \"{}\" is not finite", object.name);
    }
    for (size_t i = 0; i < scene.materials.size(); ++i) {
        Material material = scene.materials[i];
        for (const TextureSlot* slot : slots_of(material)) {
            if (slot->texture >= 0)
                require_index("material", i, "texture", static_cast<size_t>(slot->texture),
                              scene.geometry->textures.size());
        }
    }
}

}  // namespace gnomon
