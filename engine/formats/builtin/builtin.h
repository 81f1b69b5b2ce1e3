#pragma once

#include "engine/formats/model.h"

namespace gnomon {

/// A sundial in a garden, with its camera and its sun. In metres.
Model builtin_model();

}  // namespace gnomon
