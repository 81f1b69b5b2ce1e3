#pragma once

#include "engine/scene/transforms.h"
#include "tests/support/shapes.h"

namespace gnomon::test {

struct Copy {
    uint32_t mesh;
    dmat4 matrix;
};

/// Transforms the mesh, and keeps its front faces in front.
Mesh under(const dmat4& matrix, Mesh mesh);

/// One scene built both baked and instanced, with the same objects and materials: one for each copy, and then one for
/// each mesh in `alone`.
struct Twins {
    Twins(const std::vector<Mesh>& meshes, const std::vector<Copy>& copies, const std::vector<Mesh>& alone = {},
          const std::vector<Texture>& textures = {});

    Scene baked;
    Scene instanced;
};

/// A random transform that rotates, scales non-uniformly, shears and, every other time, mirrors.
dmat4 any_matrix(Dice& dice, double size, const dvec3& place);

/// One ball, with a one-second clip that bends and swells it. `bent` gives the expected mesh.
Scene bending_scene(uint32_t rings);
Mesh bent(Mesh mesh, double seconds);

}  // namespace gnomon::test
