#pragma once

#include <pugixml.hpp>

#include "engine/formats/model.h"

namespace gnomon::imported {

/// assimp cannot read a COLLADA file's morph controllers. This applies each to its base mesh and removes it, and
/// returns whether there were any.
bool bake_morphs(pugi::xml_document& document, Warnings& warnings);

}  // namespace gnomon::imported
