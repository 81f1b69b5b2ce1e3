#pragma once

#include "engine/formats/3mf/package.h"

namespace gnomon::three_mf {

/// Throws if a model file's `requiredextensions` names one that is not read.
void require_readable_extensions(pugi::xml_node model);

/// Throws if an extension holds the object's shape, so that the object has no mesh or only a stand-in. Not every file
/// lists such an extension as required.
void require_core_shape(pugi::xml_node object);

}  // namespace gnomon::three_mf
