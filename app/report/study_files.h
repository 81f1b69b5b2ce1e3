#pragma once

#include <filesystem>

#include "engine/render/film/bands.h"

namespace gnomon {

/// In lower case.
inline const std::vector<std::string_view> study_extensions{".csv", ".npy", ".ply", ".glb"};

/// Whether writing that result file or report needs the grid's tiles.
bool needs_tiles(const std::filesystem::path& file);

/// The colour bands of a column. The results with and without objects get the same bands, so that they can be compared.
Bands bands_for(const StudyResult& result, const Column& column);

/// The column that colours a mesh.
Column mesh_column(const StudyResult& result);

void write_study(const std::filesystem::path& file, const StudyResult& result, double scene_size);

}  // namespace gnomon
