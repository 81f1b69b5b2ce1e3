#pragma once

#include "engine/scene/scene.h"

namespace gnomon {

/// Whether Y is up only for want of any word from its files, while it plainly has a ground across Z with things on it.
bool lies_on_its_side(const Scene& scene);

}  // namespace gnomon
