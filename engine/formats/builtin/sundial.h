#pragma once

#include "engine/formats/model.h"

namespace gnomon::builtin {

/// A horizontal sundial about the Y axis, standing at that height. Its hour lines are true for its latitude.
void add_sundial(Model& model, double floor, uint32_t stone);

}  // namespace gnomon::builtin
