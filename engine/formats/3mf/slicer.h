#pragma once

#include "engine/formats/3mf/package.h"

namespace gnomon::three_mf {

/// The settings of one mesh in a Bambu Studio or OrcaSlicer project.
struct SlicerPart {
    std::string name;
    std::optional<vec3> filament;
    bool is_printed = true;  ///< false for a modifier volume, which only changes the settings within it
};

/// Keyed by the ID of the built object, and then the ID of the mesh's object.
using SlicerParts = std::map<std::pair<uint32_t, uint32_t>, SlicerPart>;

/// Empty for a package from any other program.
SlicerParts read_slicer_parts(Package& package);

}  // namespace gnomon::three_mf
