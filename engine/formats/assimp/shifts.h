#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/math.h"

namespace gnomon::imported {

/// assimp reads in single precision, which snaps map coordinates to half a metre. Large offsets are therefore removed
/// from a text file before assimp reads it, and restored afterward.
struct RemovedOffsets {
    std::string text;  ///< the file without the offsets; empty if the file needs no change
    dvec3 of_all{0};
    /// The offsets of single meshes and nodes. Their names are prefixed with a mark that holds an index into this list.
    std::vector<dvec3> marked;
    std::vector<std::string> warnings;

    /// Removes the mark from a name, and returns the offset that it stands for, or zero if there is no mark.
    dvec3 take(std::string& name) const;
};

/// The same pass over the file applies `bake_morphs` and `state_opaque_modes`.
RemovedOffsets shift_collada(std::string_view text);
RemovedOffsets shift_dxf(std::string_view text);

}  // namespace gnomon::imported
