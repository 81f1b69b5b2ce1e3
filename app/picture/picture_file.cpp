#include "app/picture/picture_file.h"

#include "engine/formats/picture_files.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {

StillForm form_for(std::string_view extension, const Settings& settings) {
    if (extension != ".exr" && extension != ".npy") return StillForm::for_eye;
    const bool has_layers = settings.view == View::shaded || is_users(settings.view);
    return extension == ".exr" && has_layers ? StillForm::layered : StillForm::linear;
}

void require_picture_fits(const std::filesystem::path& file, Size size, bool is_transparent) {
    if (is_transparent && is_jpeg(file))
        fail("cannot write {}: a JPEG file cannot be transparent; write .png or .exr", file.string());
    require_room_for(file, size);
}

void write_picture(const std::filesystem::path& file, const Still& still, bool is_transparent) {
    const std::string extension = lower_extension(file);
    if (extension == ".png") return write_png(file, still.size, still.rgba);
    if (is_jpeg(file)) return write_jpeg(file, still.size, still.rgba);
    if (extension == ".npy") return write_npy(file, still.size, still.channels, still.values);
    if (still.coverage.empty()) return write_exr(file, still.size, still.channels, still.values);
    // A user's kernel writes colour and alpha, and nothing else.
    if (still.depth.empty())
        return write_exr(file, still.size, std::vector<ExrLayer>{{"", "RGB", still.values}, {"", "A", still.coverage}});
    std::vector<ExrLayer> layers{{"", "RGB", still.values},
                                 {"albedo", "RGB", still.albedo},
                                 {"normal", "XYZ", still.normal},
                                 {"depth", "Z", still.depth}};
    if (is_transparent) layers.push_back({"", "A", still.coverage});
    write_exr(file, still.size, layers);
}

}  // namespace gnomon
