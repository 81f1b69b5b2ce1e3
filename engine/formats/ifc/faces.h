#pragma once

#include "engine/formats/ifc/step.h"
#include "engine/formats/model.h"

namespace gnomon::ifc {

/// Triangulates a face set, a faceted B-rep or a surface model, without creating parts. Returns nothing for any other
/// item. `color_map` is the item's IfcIndexedColourMap, if it has one.
std::optional<Model> read_faces(const Value& item, const Value& color_map);

/// Like `read_faces`, but for an IfcExtrudedAreaSolid.
std::optional<Model> read_extrusion(const Value& item, double radians_per_unit);

}  // namespace gnomon::ifc
