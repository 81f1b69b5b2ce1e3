#pragma once

#include <filesystem>

#include "engine/study/sensors.h"

namespace gnomon {

/// Loads a NumPy file of N×6, or a table of x, y, z, nx, ny, nz and an optional name. Throws an `Error` that names the
/// file.
Sensors load_sensors(const std::filesystem::path& file);

/// Parses such a table from its bytes.
Sensors parse_sensor_table(std::string_view bytes);

}  // namespace gnomon
