#pragma once

#include "engine/formats/ifc/context.h"
#include "engine/formats/ifc/polyhedron.h"

namespace gnomon::ifc {

/// Reads a face set, a B-rep, a surface model or a bounded surface. Returns nothing for any other item. `color_map` is
/// the item's IfcIndexedColourMap, if it has one.
std::optional<Solids> read_faces(const Value& item, const Value& color_map, Context& context);

}  // namespace gnomon::ifc
