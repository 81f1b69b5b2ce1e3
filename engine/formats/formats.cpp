#include "engine/formats/formats.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/formats/in_file.h"
#include "engine/formats/load.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

struct Format {
    std::string_view extension;
    Model (*parse)(const Input&);
};

constexpr std::array formats{
    Format{".glb", parse_gltf}, Format{".gltf", parse_gltf},       Format{".obj", parse_obj},
    Format{".ply", parse_ply},  Format{".toml", parse_scene_file},
};

const Format& format_of(const std::filesystem::path& file) {
    const std::string extension = lower_extension(file);
    const auto* format =
        std::find_if(formats.begin(), formats.end(), [&](const Format& row) { return row.extension == extension; });
    if (format != formats.end()) return *format;
    fail("Gnomon does not read {}; it reads {}",
         extension.empty() ? "files without an extension" : extension + " files", fmt::join(scene_extensions(), ", "));
}

}  // namespace

std::vector<std::string> scene_extensions() {
    std::vector<std::string> extensions;
    extensions.reserve(formats.size());
    for (const Format& format : formats) extensions.emplace_back(format.extension);
    return extensions;
}

Model read_model(const std::filesystem::path& file, const Progress& progress) {
    progress.report(0, "Reading the file");
    // A file that is not there is told as such, whatever its name; a large one of the wrong kind is not read first.
    std::error_code ignored;
    if (std::filesystem::is_regular_file(file, ignored)) in_file(file, [&] { return format_of(file); });
    const std::string bytes = read_file(file);
    Model model = in_file(file, [&] {
        if (bytes.empty()) fail("the file is empty");
        if (bytes.starts_with("version https://git-lfs.")) {
            fail("it is only a Git LFS pointer; fetch the file itself with git lfs pull");
        }
        return format_of(file).parse({file, bytes, progress.slice(0.1, 1)});
    });
    model.scene.sources.insert(model.scene.sources.begin(), file);
    return model;
}

}  // namespace gnomon
