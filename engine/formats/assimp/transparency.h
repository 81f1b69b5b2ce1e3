#pragma once

#include <pugixml.hpp>

namespace gnomon::imported {

/// Without an `opaque` attribute, COLLADA's `transparency` is an opacity, but older exporters write 0 for opaque. In
/// their files this adds the attribute that they mean, RGB_ZERO. Returns whether it changed the document.
bool state_opaque_modes(pugi::xml_document& collada);

}  // namespace gnomon::imported
