#include <fmt/format.h>

#include "app/ui/kit/fields.h"
#include "app/ui/kit/widgets.h"
#include "app/ui/panels/panels.h"

namespace gnomon {

void draw_tree_panel(const Ui& ui) {
    const kit::Section section("Tree", "The boxes that spare a ray most of the triangles.");
    static const std::vector<kit::Option> builders = {
        {"Auto", "The device's tree at once, and the host's when it is ready."},
        {"Host", "Slow to build, and the fastest to trace."},
        {"Device", "Built in a moment, and somewhat slower to trace."}};
    if (const auto picked = kit::buttons_row("Builder", builders, static_cast<size_t>(ui.workspace.builder),
                                             "Who builds it. The picture is the same.")) {
        ui.workspace.builder = static_cast<Builder>(*picked);
    }
    const ViewStatus& status = ui.status;
    kit::value_row("In use",
                   fmt::format("The {}'s, in {}", builder_names.at(static_cast<size_t>(status.tree_by)),
                               kit::ms_text(status.build_ms)),
                   "Whose tree is traced, and how long it took to build.");
}

}  // namespace gnomon
