#pragma once

#include "engine/formats/gltf/document.h"

namespace gnomon::gltf {

/// Throws if the file requires an extension without which it cannot be shown.
void require_known_extensions(const Json& root);

/// Names whatever in the file would change the picture, and is not read.
void warn_of_ignored(Document& document);

}  // namespace gnomon::gltf
