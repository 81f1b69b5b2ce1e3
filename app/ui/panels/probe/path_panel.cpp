#include <algorithm>

#include "app/ui/kit/fields.h"
#include "app/ui/panels/panels.h"

namespace gnomon {
namespace {

std::string help_for(const PathSegment& segment) {
    std::string help = fmt::format("It carries {:.3g} of the light that it finds.", luminance(segment.throughput));
    if (segment.blocker) return help + fmt::format(" Its shadow ray is stopped by \"{}\".", segment.blocker->name);
    return segment.shadow_ray ? help + " Its shadow ray gets through." : help;
}

}  // namespace

void draw_path_panel(const Ui& ui) {
    const ProbeResult& probe = ui.probe();
    if (probe.path.empty()) return;
    const kit::Section section("Path", "Where one sample of this pixel goes, and the light that each leg adds to it.");
    double sample = ui.workspace.probe.sample;
    if (kit::slider_row("Sample", sample, {0, 127, "%.0f"}, "Each takes another path."))
        ui.workspace.probe.sample = static_cast<uint32_t>(std::clamp(std::round(sample), 0.0, 1e6));
    for (size_t i = 0; i < probe.path.size(); ++i) {
        const PathSegment& segment = probe.path[i];
        kit::value_row(fmt::format("{}:  +{:.3f}", i + 1, luminance(segment.light)),
                       segment.hit ? segment.hit->name : "the sky", help_for(segment),
                       segment.hit ? kit::color::text : kit::color::dim);
    }
}

}  // namespace gnomon
