#pragma once

#include "engine/formats/ifc/polyhedron.h"
#include "engine/formats/ifc/profiles.h"

namespace gnomon::ifc {

/// The solid through these cross-sections, whose rings have matching points. It is capped, unless the last section is
/// the first again.
Polyhedron loft(const std::vector<Profile>& sections);
Polyhedron extrude(const Profile& profile, const dvec3& step);

/// Reads an extruded, revolved or swept solid, or a CSG primitive. Returns nothing for any other item.
std::optional<Solids> read_swept(const Value& item, Context& context);

}  // namespace gnomon::ifc
