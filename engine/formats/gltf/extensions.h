#pragma once

#include "engine/formats/gltf/document.h"

namespace gnomon::gltf {

/// Throws if the file requires an extension without which it cannot be shown.
void require_known_extensions(const Json& root);

/// Warns of each feature of the file that would change the picture but is not read.
void warn_of_ignored(Document& document);

}  // namespace gnomon::gltf
