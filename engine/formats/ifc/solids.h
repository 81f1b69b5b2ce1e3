#pragma once

#include "engine/formats/ifc/context.h"
#include "engine/formats/ifc/polyhedron.h"

namespace gnomon::ifc {

/// The solids and sheets of a representation item, of any kind but a mapped one. Points, curves and text give none.
/// `color_map` is the item's IfcIndexedColourMap, if it has one.
Solids read_solids(const Value& item, const Value& color_map, Context& context);

}  // namespace gnomon::ifc
