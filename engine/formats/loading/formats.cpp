#include "engine/formats/formats.h"

#include <algorithm>

#include "engine/formats/in_file.h"
#include "engine/formats/load.h"
#include "engine/formats/loading/conversions.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

using Parser = Model (*)(const Input&);

struct Format {
    std::string_view extension;
    Parser parse;
};

constexpr std::array formats{
    Format{".glb", parse_gltf},          Format{".gltf", parse_gltf}, Format{".obj", parse_obj},
    Format{".ply", parse_ply},           Format{".stl", parse_stl},   Format{".toml", parse_scene_file},
    Format{".3mf", parse_3mf},           Format{".off", parse_off},   Format{".ifc", parse_ifc},
    Format{".ifczip", parse_zipped_ifc},
};

/// The formats that assimp reads and that hold meshes. Its STEP reader knows only IFC, so .step and .stp are not here.
constexpr auto assimp_extensions = std::to_array<std::string_view>(
    {".3d",   ".3ds",     ".ac",  ".amf", ".ase", ".b3d", ".blend", ".cob",     ".dae", ".dxf", ".fbx",  ".hmp",
     ".iqm",  ".irrmesh", ".lwo", ".lws", ".lxo", ".md2", ".md3",   ".md5mesh", ".mdc", ".mdl", ".ms3d", ".nff",
     ".ogex", ".pmx",     ".q3o", ".q3s", ".sib", ".smd", ".ter",   ".x",       ".x3d", ".xgl", ".zae",  ".zgl"});

Parser parser_for(const std::filesystem::path& file) {
    const std::string extension = lower_extension(file);
    for (const Format& format : formats) {
        if (format.extension == extension) return format.parse;
    }
    if (std::count(assimp_extensions.begin(), assimp_extensions.end(), extension) > 0) return parse_with_assimp;
    refuse_format(file);
}

}  // namespace

std::vector<std::string> scene_extensions() {
    std::vector<std::string> extensions;
    extensions.reserve(formats.size() + assimp_extensions.size());
    for (const Format& format : formats) extensions.emplace_back(format.extension);
    extensions.insert(extensions.end(), assimp_extensions.begin(), assimp_extensions.end());
    return extensions;
}

Model read_model(const std::filesystem::path& file, const Progress& progress, bool animates) {
    progress.report(0, "Reading the file");
    // The extension is checked before reading, so that a large file of the wrong format is not read first. A missing
    // file is reported as missing, whatever its extension.
    std::error_code ignored;
    if (std::filesystem::is_regular_file(file, ignored)) in_file(file, [&] { return parser_for(file); });
    const std::string bytes = read_file(file);
    Model model = in_file(file, [&] {
        if (bytes.empty()) fail("the file is empty");
        if (bytes.starts_with("version https://git-lfs.")) {
            fail("it is only a Git LFS pointer; fetch the file itself with git lfs pull");
        }
        return parser_for(file)({file, bytes, progress.slice(0.1, 1), animates});
    });
    if (model.stated.lights && lower_extension(file) != ".toml") {
        for (Light& light : *model.stated.lights) light.shades_unlit = false;
    }
    model.scene.sources.insert(model.scene.sources.begin(), file);
    return model;
}

}  // namespace gnomon
