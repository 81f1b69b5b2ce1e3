#include <algorithm>

#include "app/ui/kit/widgets.h"
#include "app/ui/panels/panels.h"
#include "engine/compute/occupancy.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

void draw_resources(const PassReport& pass) {
    const Limits& limits = pass.limits;
    const bool is_multiple = pass.group.area() % std::max<size_t>(limits.preferred_multiple, 1) == 0;
    kit::value_row("Multiple", fmt::format("{} preferred{}", limits.preferred_multiple, is_multiple ? "" : ", not met"),
                   "The device runs this many items in lockstep, as a sub-group or warp. A work-group that is no "
                   "multiple of it leaves lanes of its last sub-group empty.");
    if (limits.registers) {
        kit::value_row("Registers", fmt::format("{} an item", *limits.registers),
                       "The fastest memory, which holds a work-item's variables. A compute unit has a fixed number, "
                       "so the more each item takes, the fewer items run at once.");
    }
    if (const auto fit = occupancy_of(limits, pass.group.area(), pass.plan.local_bytes)) {
        kit::value_row("Occupancy", fmt::format("{} groups, {:.0f}%", fit->groups, 100 * fit->fraction),
                       fmt::format("How many work-groups one compute unit holds at once, and how full that makes it. "
                                   "While some wait for memory, it runs the others. Here the limit is on {}.",
                                   fit->limited_by));
    }
    kit::value_row("Private", bytes_text(limits.kernel_private_bytes) + " an item",
                   "Memory of a work-item's own, for arrays and whatever does not fit in registers.");
    kit::value_row("Local",
                   fmt::format("{} of {}", bytes_text(pass.plan.local_bytes), bytes_text(limits.device_local_bytes)),
                   "The fast memory that the items of one work-group share, against the most that a group may have.");
    kit::value_row("Global size",
                   fmt::format("{}, {:.1f}% idle", shape_text(pass.plan.padded), 100 * pass.plan.idle_fraction),
                   "All the work-items of the launch: the picture, padded to whole groups. Those outside it are idle.");
}

}  // namespace

void draw_limits_panel(const Ui& ui) {
    // With all kernels chosen, a refusal and these rows are about the same one.
    const PassReport* refused = ui.workspace.tuning.kernel.empty() ? refused_among(ui.status.passes) : nullptr;
    const PassReport* pass = refused != nullptr ? refused : ui.shown_pass(ui.status.passes);
    if (pass == nullptr) return;
    const kit::Section section(pass->name, pass->help);
    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, kit::px(4)});
    KernelChoice choice = choice_of(*pass);
    choice.group.reset();
    kit::value_row("Launch", shape_text(pass->group) + (choice == KernelChoice() ? "" : ", " + choice_text(choice)),
                   pass->uses_stored ? "How it runs. What is left on Auto follows what is stored for this device."
                                     : "How it runs. What is left on Auto follows the defaults.");
    kit::value_row("Items", fmt::format("{} of {} at most", pass->group.area(), pass->max_items),
                   fmt::format("The work-items in a group, against the most that this kernel can have with this stack "
                               "and walk. Its registers and its local memory may keep that below the device's {}.",
                               pass->limits.device_group_items),
                   pass->plan.refusal ? kit::color::error : kit::color::text);
    if (!pass->plan.refusal) draw_resources(*pass);
}

}  // namespace gnomon
