#pragma once

#include "engine/formats/ifc/step.h"
#include "engine/formats/model.h"

namespace gnomon::ifc {

/// The triangles of a face set, a faceted solid or a surface model, in no part. Nothing for any other item.
/// `color_map` is the item's IfcIndexedColourMap, if it has one.
std::optional<Model> read_faces(const Value& item, const Value& color_map);

/// The same for an IfcExtrudedAreaSolid.
std::optional<Model> read_extrusion(const Value& item, double radians_per_unit);

}  // namespace gnomon::ifc
