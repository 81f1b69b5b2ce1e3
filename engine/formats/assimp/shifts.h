#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/math.h"

namespace gnomon::imported {

/// assimp reads in single precision, which snaps map coordinates to half a metre. So a text file's large offsets are
/// taken out before assimp sees it, and put back afterward.
struct Shifts {
    std::string text;  ///< of the file without them; empty if the file will do as it is
    dvec3 of_all{0};
    /// Those of single meshes and nodes, which have a mark before their name.
    std::vector<dvec3> marked;

    /// The offset that the name's mark stands for, or zero. The name loses the mark.
    dvec3 take(std::string& name) const;
};

Shifts shift_collada(std::string_view text);
Shifts shift_dxf(std::string_view text);

}  // namespace gnomon::imported
