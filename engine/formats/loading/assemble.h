#pragma once

#include "engine/formats/load.h"
#include "engine/scene/transforms.h"

namespace gnomon {

/// Triangles that a program hands over. Every index is in range.
struct GivenMesh {
    std::vector<dvec3> positions;
    std::vector<uvec3> triangles;
    vec3 color{1};
};

/// One object, which shows a mesh.
struct GivenObject {
    std::string name;
    std::shared_ptr<const GivenMesh> mesh;
    dmat4 transform{1};
};

/// As `load_scene`, with those objects after the file's own. The file may be empty.
Scene assemble_scene(const std::filesystem::path& file, const std::vector<GivenObject>& objects, const LoadHook& hook,
                     const LoadOptions& options);

}  // namespace gnomon
