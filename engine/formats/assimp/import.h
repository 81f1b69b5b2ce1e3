#pragma once

#include <map>

#include "engine/formats/formats.h"

namespace gnomon::imported {

/// The meshes that assimp tessellates from an IFC text, by node name. They have no parts, and are not placed.
std::map<std::string, Model> tessellate_ifc(std::string_view text, const Progress& progress);

}  // namespace gnomon::imported
