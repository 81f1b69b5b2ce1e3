#include "engine/scene/validation.h"

#include <algorithm>

#include "engine/scene/pose.h"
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

void require_meshes(const Geometry& geometry) {
    size_t part = 0;
    size_t triangle = 0;
    for (size_t i = 0; i < geometry.meshes.size(); ++i) {
        const StoredMesh& mesh = geometry.meshes[i];
        require_index("mesh", i, "part", size_t{mesh.first_part} + mesh.part_count - 1, geometry.parts.size());
        if (mesh.first_part != part || mesh.first_triangle != triangle)
            fail("mesh {} must start at part {} and triangle {}", i, part, triangle);
        for (; part < mesh.first_part + mesh.part_count; ++part) triangle += geometry.parts[part].triangle_count;
        if (mesh.triangle_count == 0 || triangle != mesh.first_triangle + mesh.triangle_count)
            fail("mesh {} must have the triangles of its parts, and at least one", i);
    }
    for (size_t i = 0; i < geometry.instances.size(); ++i) {
        const MeshInstance& instance = geometry.instances[i];
        if (!is_finite(instance.transform * dvec4(1))) fail("the transform of instance {} is not finite", i);
        if (i > 0 && instance.object < geometry.instances[i - 1].object)
            fail("instance {} has an earlier object than the one before it", i);
    }
}

void require_instance_owners(const Scene& scene) {
    const Geometry& geometry = *scene.geometry;
    for (size_t i = 0; i < geometry.instances.size(); ++i) {
        const MeshInstance& instance = geometry.instances[i];
        require_index("instance", i, "mesh", instance.mesh, geometry.meshes.size());
        require_index("instance", i, "object", instance.object, scene.objects.size());
        const StoredMesh& mesh = geometry.meshes[instance.mesh];
        for (size_t stored = mesh.first_part; stored < size_t{mesh.first_part} + mesh.part_count; ++stored) {
            require_index("mesh", instance.mesh, "part", stored, geometry.parts.size());
            const Part part = placed_part(geometry.parts[stored], instance);
            require_index("instance", i, "material", part.material, scene.materials.size());
            require_index("instance", i, "object", part.backed_by.value_or(0), scene.objects.size());
        }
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
    require_meshes(geometry);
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
        if (!is_finite(object.rotate + object.scale + object.pivot))
            fail("the turn or the scale of \"{}\" is not finite", object.name);
    }
    require_instance_owners(scene);
    if (scene.playhead) {
        require_index("playhead", 0, "clip", scene.playhead->clip, scene.geometry->clips.size());
        if (!std::isfinite(scene.playhead->seconds)) fail("the playhead's time is not finite");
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
