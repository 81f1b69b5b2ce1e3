#pragma once

#include "engine/formats/ifc/curves.h"
#include "engine/scene/transforms.h"

namespace gnomon::ifc {

/// An area in the XY plane: a counter-clockwise outline, and then clockwise holes. No ring repeats its first point.
using Profile = std::vector<Points>;

/// Reads an IfcProfileDef. Only a composite one gives several areas.
std::vector<Profile> read_profiles(const Value& profile, Context& context);

Profile transformed_profile(const dmat4& matrix, Profile profile);
/// A disc around the origin, with a hole unless `inner_radius` is 0.
Profile disc(double radius, double inner_radius, const Context& context);
/// A rectangle around the origin.
Points rectangle(const dvec2& size);

}  // namespace gnomon::ifc
