#pragma once

#include "engine/formats/model.h"
#include "engine/formats/progress.h"

namespace gnomon {

/// What a parser is given.
struct Input {
    /// The file's path, for finding the files that it refers to and for naming objects.
    std::filesystem::path file;
    std::string_view bytes;
    Progress progress;
    bool animates = false;  ///< as in `LoadOptions`
};

// A parser's errors give the place and the cause. To add a format, declare its parser here and give it a row in
// formats.cpp.
Model parse_3mf(const Input& input);
Model parse_gltf(const Input& input);
Model parse_ifc(const Input& input);
Model parse_obj(const Input& input);
Model parse_off(const Input& input);
Model parse_ply(const Input& input);
Model parse_scene_file(const Input& input);
Model parse_stl(const Input& input);
Model parse_zipped_ifc(const Input& input);
Model parse_with_assimp(const Input& input);

/// Reads and parses a file of any known format, and repairs nothing. Errors name the file.
Model read_model(const std::filesystem::path& file, const Progress& progress = {}, bool animates = false);

}  // namespace gnomon
