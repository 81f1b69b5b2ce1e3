#include <array>

#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"
#include "app/ui/state/kernel_actions.h"
#include "engine/compute/occupancy.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

namespace color = kit::color;

/// The launch choice that the user has set for one kernel, or for all kernels if the name is empty.
KernelChoice requested_choice(const LaunchSettings& launch, const std::string& kernel) {
    if (kernel.empty()) return launch.every_kernel;
    const auto own = launch.kernels.find(kernel);
    return own != launch.kernels.end() ? own->second : KernelChoice{};
}

/// Sets one field of a kernel's choice. Setting it for all kernels clears each kernel's own value.
template <class Value>
void choose(LaunchSettings& launch, const std::string& kernel, std::optional<Value> KernelChoice::*field,
            const std::type_identity_t<std::optional<Value>>& value) {
    if (kernel.empty()) {
        for (auto& own : launch.kernels) (own.second.*field).reset();
    }
    // The reference is named because GCC 12 applies .* to a copy of a conditional's result.
    KernelChoice& choice = kernel.empty() ? launch.every_kernel : launch.kernels[kernel];
    choice.*field = value;
    std::erase_if(launch.kernels, [](const auto& own) { return own.second == KernelChoice{}; });
}

/// The index of a value in a row of buttons that has "Auto" and then the enumeration's values.
template <class Enum>
size_t button_of(const std::optional<Enum>& value) {
    return value ? static_cast<size_t>(*value) + 1 : 0;
}

template <class Enum>
std::optional<Enum> value_of(size_t button) {
    return button > 0 ? std::optional(static_cast<Enum>(button - 1)) : std::nullopt;
}

void draw_kernel_picker(const Ui& ui) {
    std::vector<kit::Option> options = {{"All kernels", "Set them all at once."}};
    size_t current = 0;
    for (const PassReport& pass : ui.status.passes) {
        if (pass.name == ui.workspace.tuning.kernel) current = options.size();
        options.push_back({pass.name, pass.help});
    }
    // The heat map may have selected a kernel that this view's frame does not run.
    if (current == 0 && !ui.workspace.tuning.kernel.empty()) {
        current = options.size();
        options.push_back({ui.workspace.tuning.kernel, "This view does not run it."});
    }
    if (const auto picked = kit::list_row("Kernel", options, current, "The kernel that is set and described below.")) {
        ui.workspace.tuning.kernel = *picked == 0 ? "" : options[*picked].label;
    }
}

void draw_shape(const Ui& ui, const PassReport* pass, LaunchSettings& launch) {
    const std::string& kernel = ui.workspace.tuning.kernel;
    const std::optional<Size> group = requested_choice(launch, kernel).group;
    Size shape = group.value_or(pass != nullptr ? pass->group : Size{1, 1});
    kit::row_label("Shape", "The items of one work-group, across and down. Any whole numbers will do.");
    const float field = (kit::item_width_for(1) - kit::width_of("×")) / 2 - ImGui::GetStyle().ItemSpacing.x;
    const bool wider = kit::count_field("Width", shape.width, field, "Pixels across. Type a number, then Enter.");
    ImGui::SameLine();
    kit::text("×", color::dim);
    ImGui::SameLine();
    const bool taller = kit::count_field("Height", shape.height, field, "Pixels down. Type a number, then Enter.");
    if (wider || taller) choose(launch, kernel, &KernelChoice::group, shape);

    constexpr std::array<Size, 4> presets = {{{8, 8}, {16, 16}, {32, 4}, {64, 1}}};
    const float width = kit::item_width_for(presets.size() + 1);
    if (kit::button("Auto", "What is set for all kernels, or else was tuned, or else is the default.", width, !group)) {
        choose(launch, kernel, &KernelChoice::group, std::nullopt);
    }
    for (const Size preset : presets) {
        ImGui::SameLine();
        const std::string help = fmt::format("{} work-items in each group.", preset.area());
        if (kit::button(shape_text(preset), help, width, group == preset)) {
            choose(launch, kernel, &KernelChoice::group, preset);
        }
    }
}

void draw_stack_and_traversal(const Ui& ui, const PassReport* pass, LaunchSettings& launch) {
    const std::string& kernel = ui.workspace.tuning.kernel;
    static const std::vector<kit::Option> stacks = {
        {"Auto", "What was tuned, or else the default."},
        {"Private", "Each work-item keeps its stack in its own memory."},
        {"Local", "The group's stacks lie in local memory, sized from the shape and the tree's depth."}};
    ImGui::BeginDisabled(!kernel.empty() && pass != nullptr && !pass->stack);
    if (const auto picked = kit::buttons_row("Stack", stacks, button_of(requested_choice(launch, kernel).stack),
                                             "Where a kernel that walks the tree keeps the nodes yet to visit.")) {
        choose(launch, kernel, &KernelChoice::stack, value_of<Stack>(*picked));
    }
    static const std::vector<kit::Option> methods = {
        {"Auto", "What was tuned, or else the default."},
        {"Plain", "Each ray walks the tree by itself."},
        {"Culling", "A ray skips stacked nodes that lie beyond its nearest hit so far."},
        {"Refilling", "Lanes whose rays have ended take new ones. It is for lists of rays, on NVIDIA."},
        {"Beam", "Rays that run close together walk the tree once for all."}};
    if (const auto picked =
            kit::list_row("Walk", methods, button_of(requested_choice(launch, kernel).walk),
                          "How rays go through the tree. A kernel that cannot take a walk takes the plain one.")) {
        choose(launch, kernel, &KernelChoice::walk, value_of<TraversalMethod>(*picked));
    }
    ImGui::EndDisabled();
    static const std::vector<kit::Option> traversals = {
        {"Auto", "The tree, unless tuning found the other faster for so few primitives."},
        {"BVH", "Walk the tree."},
        {"Exhaustive", "Test each ray against every primitive. It is slow on large scenes."}};
    if (const auto picked = kit::buttons_row("Traversal", traversals, button_of(launch.traversal),
                                             "How every kernel finds its hits.")) {
        launch.traversal = value_of<Traversal>(*picked);
    }
}

void draw_refusal(const PassReport& pass, const Refusal& refusal, const Ui& ui, LaunchSettings& launch) {
    ImGui::Spacing();
    kit::paragraph(refusal.reason, color::error);
    if (const PassReport* running = find_named(ui.status.running, &PassReport::name, pass.name)) {
        kit::paragraph(fmt::format("The picture is still drawn with {}.", shape_text(running->group)));
    }
    if (!refusal.nearest) return;
    if (kit::button("Use " + shape_text(*refusal.nearest), "The nearest shape that fits.", kit::item_width_for(1),
                    true)) {
        const bool is_for_all = launch.every_kernel.group && !requested_choice(launch, pass.name).group;
        (is_for_all ? launch.every_kernel : launch.kernels[pass.name]).group = refusal.nearest;
    }
    kit::mark("Nearest");
}

void draw_limits(const PassReport& pass, const Ui& ui) {
    const kit::Section section(pass.name, pass.help);
    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, kit::px(4)});
    const Limits& limits = pass.limits;
    const std::string_view stack = pass.stack == Stack::local_memory ? ", local stack" : ", private stack";
    kit::value_row("Launch", shape_text(pass.group) + std::string(pass.stack ? stack : ""),
                   ui.status.is_tuned ? "What is left on Auto follows the stored tuning."
                                      : "What is left on Auto follows the defaults, as nothing is tuned.");
    if (pass.method) kit::value_row("Walk", name_of(*pass.method), "How its rays go through the tree.");
    if (const Macros macros = choice_of(pass).macros; !macros.empty())
        kit::value_row("Macros", macros_text(macros), "Its own values, among those of --define.");
    kit::value_row(
        "Items", fmt::format("{} of {} at most", pass.group.area(), pass.max_items),
        fmt::format("In a group, against the tightest limit for this kernel as it is set. The device's is {}.",
                    limits.device_group_items));
    const bool is_multiple = pass.group.area() % std::max<size_t>(limits.preferred_multiple, 1) == 0;
    kit::value_row("Multiple", fmt::format("{} preferred{}", limits.preferred_multiple, is_multiple ? "" : ", not met"),
                   "The device runs items in batches of this many, and the rest of a batch idles.");
    if (limits.registers)
        kit::value_row("Registers", fmt::format("{} an item", *limits.registers),
                       "As the driver's compiler reports them.");
    if (const auto fit = occupancy_of(limits, pass.group.area(), pass.plan.local_bytes)) {
        kit::value_row(
            "Occupancy", fmt::format("{} groups, {:.0f}%", fit->groups, 100 * fit->fraction),
            fmt::format("So many fit one compute unit at once, which fills that share of it. The limit is on {}.",
                        fit->limited_by));
    }
    kit::value_row("Private", bytes_text(limits.kernel_private_bytes) + " an item",
                   "Private memory, as the driver reports it. OpenCL states no limit for it.");
    kit::value_row("Local",
                   fmt::format("{} of {}", bytes_text(pass.plan.local_bytes), bytes_text(limits.device_local_bytes)),
                   "Local memory for each group, against the device's.");
    kit::value_row("Global size",
                   fmt::format("{}, {:.1f}% idle", shape_text(pass.plan.padded), 100 * pass.plan.idle_fraction),
                   "The picture, padded to whole groups, and the share of work-items that fall outside it.");
}

}  // namespace

void draw_work_group_panel(const Ui& ui) {
    const PassReport* pass = ui.shown_pass(ui.status.passes);
    {
        const kit::Section section("Work-group",
                                   "How each kernel is launched. It changes the speed, never the picture.");
        draw_kernel_picker(ui);
        LaunchSettings launch = ui.settings.launch;
        draw_shape(ui, pass, launch);
        const PassReport* refused = refused_among(ui.status.passes);
        if (refused != nullptr && refused->plan.refusal) draw_refusal(*refused, *refused->plan.refusal, ui, launch);
        draw_stack_and_traversal(ui, pass, launch);
        ui.set(&Settings::launch, launch);
    }
    if (pass != nullptr) draw_limits(*pass, ui);
}

}  // namespace gnomon
