#pragma once

#include <filesystem>

#include "engine/render/film/bands.h"

namespace gnomon {

/// In lower case.
inline const std::vector<std::string_view> study_extensions{".csv", ".npy", ".ply", ".glb"};

/// Whether a grid needs its tiles for that file, or report.
bool needs_tiles(const std::filesystem::path& file);

/// Before and after get the same, so that they can be compared.
Bands bands_for(const StudyResult& result, const Column& column);

/// What a mesh is coloured by.
Column mesh_column(const StudyResult& result);

void write_study(const std::filesystem::path& file, const StudyResult& result, double scene_size);

}  // namespace gnomon
