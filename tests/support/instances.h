#pragma once

#include "engine/scene/transforms.h"
#include "tests/support/shapes.h"

namespace gnomon::test {

struct Copy {
    uint32_t mesh;
    dmat4 matrix;
};

/// With its front faces still in front.
Mesh under(const dmat4& matrix, Mesh mesh);

/// The same objects and materials, once for each copy and then for each mesh that stands alone.
struct Twins {
    Twins(const std::vector<Mesh>& meshes, const std::vector<Copy>& copies, const std::vector<Mesh>& alone = {},
          const std::vector<Texture>& textures = {});

    Scene baked;
    Scene instanced;
};

/// Turned, scaled unevenly, sheared and, every other time, mirrored.
dmat4 any_matrix(Dice& dice, double size, const dvec3& place);

/// One ball whose clip of a second bends and swells it, as `bent` says.
Scene bending_scene(uint32_t rings);
Mesh bent(Mesh mesh, double seconds);

}  // namespace gnomon::test
