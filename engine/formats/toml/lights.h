#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/scene/light.h"

namespace gnomon {

/// Returns the intensity for a lamp whose table gives none.
using FittingIntensity = std::function<double(const Light&)>;

/// Reads a [[light]] of the scene file from an inline table, with or without its braces. An unknown key is an error.
Light parse_light(std::string_view text, const dvec3& zenith, const FittingIntensity& fitting, double north = 0);

/// The inline table that `parse_light` turns into this light again.
std::string light_text(const Light& light);

namespace scene_file {

class Table;
class TableText;

Light read_light(Table& table, const dvec3& zenith, double north);
// These two functions write every key.
TableText place_table(const SunPlace& place);
TableText light_table(Light light);
/// Like `light_table`, but leaves out most keys that are at their defaults.
TableText write_light(const Light& light);

}  // namespace scene_file
}  // namespace gnomon
