#include "app/commands/render/pictures.h"

#include "app/commands/output/legend_output.h"
#include "engine/formats/picture_files.h"
#include "engine/support/files.h"

namespace gnomon {

StillForm form_for(std::string_view extension, const Settings& settings) {
    if (extension != ".exr" && extension != ".npy") return StillForm::for_eye;
    return extension == ".exr" && settings.view == View::shaded ? StillForm::layered : StillForm::linear;
}

std::vector<Legend> add_legends(const Options& options, const Settings& settings, const Scene& scene, Still& still) {
    const Bounds bounds = bounds_of(scene);
    std::vector<Legend> legends{legend_for(settings.view, settings, scene, bounds, still.blockers)};
    if (settings.compare) legends.push_back(legend_for(*settings.compare, settings, scene, bounds, still.blockers));
    for (size_t i = 0; options.legend && i < legends.size(); ++i)
        draw_legend(legends[i], i == 0 ? Corner::top_left : Corner::top_right, still);
    return legends;
}

void write_picture(const std::filesystem::path& file, const Still& still, bool is_transparent) {
    const std::string extension = lower_extension(file);
    if (extension == ".png") return write_png(file, still.size, still.rgba);
    if (extension == ".npy") return write_npy(file, still.size, still.channels, still.values);
    if (still.depth.empty()) return write_exr(file, still.size, still.channels, still.values);
    std::vector<ExrLayer> layers{{"", "RGB", still.values},
                                 {"albedo", "RGB", still.albedo},
                                 {"normal", "XYZ", still.normal},
                                 {"depth", "Z", still.depth}};
    if (is_transparent) layers.push_back({"", "A", still.coverage});
    write_exr(file, still.size, layers);
}

}  // namespace gnomon
