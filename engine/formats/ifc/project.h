#pragma once

#include "engine/formats/ifc/context.h"
#include "engine/scene/file_settings.h"

// What a file states about the project as a whole.
namespace gnomon::ifc {

Units read_units(const StepFile& file);

/// The project's 3D IfcGeometricRepresentationContext, if it has one.
Value model_context(const StepFile& file);

/// Where the building stands, and which way is north. The map conversion takes precedence over the site and true north.
/// `near` is a point of the building, in metres.
Site read_site(const StepFile& file, const Units& units, const dvec3& near);

}  // namespace gnomon::ifc
