#pragma once

#include "engine/formats/load.h"
#include "engine/scene/transforms.h"

namespace gnomon {

/// A triangle mesh that a program supplies. Every index is in range.
struct GivenMesh {
    std::vector<dvec3> positions;
    std::vector<uvec3> triangles;
    vec3 color{1};
};

/// One object, which is an instance of a mesh.
struct GivenObject {
    std::string name;
    std::shared_ptr<const GivenMesh> mesh;
    dmat4 transform{1};
};

/// Like `load_scene`, but adds `objects` after the file's own. The path may be empty, for no file.
Scene assemble_scene(const std::filesystem::path& file, const std::vector<GivenObject>& objects, const LoadHook& hook,
                     const LoadOptions& options);

}  // namespace gnomon
