#pragma once

#include "engine/formats/3mf/package.h"

namespace gnomon::three_mf {

/// What a Bambu Studio or OrcaSlicer project says of one mesh.
struct SlicerPart {
    std::string name;
    std::optional<vec3> filament;
    bool is_printed = true;  ///< unlike a volume that only changes the settings within it
};

/// By the ID of the built object, then that of the mesh's object.
using SlicerParts = std::map<std::pair<uint32_t, uint32_t>, SlicerPart>;

/// Empty for a package from any other program.
SlicerParts read_slicer_parts(Package& package);

}  // namespace gnomon::three_mf
