#include <fmt/ranges.h>

#include <array>

#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"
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

/// Sets one field of a kernel's choice, or of the choice for all kernels, which leaves each kernel's own as it is.
template <class Value>
void choose(LaunchSettings& launch, const std::string& kernel, std::optional<Value> KernelChoice::*field,
            const std::type_identity_t<std::optional<Value>>& value) {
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
    kit::row_label(
        "Shape",
        "A work-item computes one pixel. The device takes them in work-groups of this many across and down, whose "
        "items run on one compute unit and share its local memory. Any whole numbers will do.");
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

void draw_stack_and_walk(const Ui& ui, const PassReport* pass, LaunchSettings& launch) {
    const std::string& kernel = ui.workspace.tuning.kernel;
    static const std::vector<kit::Option> stacks = {
        {"Auto", "What was tuned, or else the default."},
        {"Private", "Each work-item keeps its stack in its own memory, which on a GPU is cached device memory."},
        {"Local",
         "The group's stacks lie in its local memory, which is fast but scarce, so large groups may not fit."}};
    ImGui::BeginDisabled(!kernel.empty() && pass != nullptr && !pass->stack);
    if (const auto picked = kit::buttons_row("Stack", stacks, button_of(requested_choice(launch, kernel).stack),
                                             "A ray finds its hit by walking down a tree of boxes. Its stack lists the "
                                             "boxes that it has yet to visit.")) {
        choose(launch, kernel, &KernelChoice::stack, value_of<Stack>(*picked));
    }
    static const std::vector<kit::Option> methods = {
        {"Auto", "What was tuned. Or else, on a GPU, whichever is measured to be fastest as you work."},
        {"Plain", "Each ray walks the tree by itself."},
        {"Culling", "A ray skips stacked nodes that lie beyond its nearest hit so far."},
        {"Refilling", "Lanes whose rays have ended take new ones. It is for lists of rays, on a GPU."},
        {"Beam", "Rays that run close together walk the tree once for all."},
        {"Stealing", "Lanes whose rays have ended help with their neighbours' rays. It is for a GPU."},
        {"Interleaving", "A work-item advances several rays in turns. It is for lists of rays, on a CPU."}};
    if (const auto picked =
            kit::list_row("Walk", methods, button_of(requested_choice(launch, kernel).walk),
                          "The way in which rays go through the tree of boxes. All ways find the same hits.")) {
        choose(launch, kernel, &KernelChoice::walk, value_of<TraversalMethod>(*picked));
    }
    ImGui::EndDisabled();
}

void draw_traversal(LaunchSettings& launch) {
    static const std::vector<kit::Option> traversals = {
        {"Auto", "The tree, unless tuning found the other faster for so few primitives."},
        {"BVH", "Walk the bounding volume hierarchy: the tree of boxes."},
        {"Exhaustive", "Test each ray against every primitive. It is slow on large scenes."}};
    if (const auto picked = kit::buttons_row("Traversal", traversals, button_of(launch.traversal),
                                             "How every kernel finds its hits.")) {
        launch.traversal = value_of<Traversal>(*picked);
    }
}

/// A list for each macro to which --define gives several values. It sets the chosen kernel, or all that mention it.
void draw_macros(const Ui& ui, LaunchSettings& launch) {
    const std::string& kernel = ui.workspace.tuning.kernel;
    std::map<std::string, std::vector<const PassReport*>> users;
    for (const PassReport& pass : ui.status.passes) {
        if (!kernel.empty() && pass.name != kernel) continue;
        for (const auto& [name, value] : choice_of(pass).macros) users[name].push_back(&pass);
    }
    size_t index = 0;
    for (const auto& [name, passes] : users) {
        const kit::Scope scope(fmt::format("Macro {}", index++));
        std::vector<kit::Option> options;
        size_t current = 0;
        for (const std::string& value : passes.front()->macro_choices.at(name)) {
            if (value == choice_of(*passes.front()).macros.at(name)) current = options.size();
            options.push_back({value, fmt::format("Compile with {} defined as {}.", name, value)});
        }
        const std::string help = fmt::format("The macro {}, with one of the values that --define lists.", name);
        kit::row_label(kit::elided(name, kit::px(98)), help);
        const auto picked = kit::list_field("Value", options, current, kit::item_width_for(1), help);
        if (!picked) continue;
        for (const PassReport* pass : passes) {
            Macros macros = choice_of(*pass).macros;
            macros[name] = options[*picked].label;
            launch.kernels[pass->name].macros = std::move(macros);
        }
    }
}

/// Says what runs otherwise than the controls above suggest.
void draw_side_effects(const Ui& ui, LaunchSettings& launch) {
    const std::string& kernel = ui.workspace.tuning.kernel;
    std::vector<std::string> with_own;
    for (const PassReport& pass : ui.status.passes) {
        if (kernel.empty() && launch.kernels.contains(pass.name)) with_own.push_back(pass.name);
        const std::string why = why_not_wanted_walk(pass);
        if (why.empty() || pass.plan.refusal || (!kernel.empty() && pass.name != kernel)) continue;
        kit::paragraph(fmt::format("{} So {} takes the {} walk.", why, pass.name,
                                   name_of(pass.method.value_or(pass.wanted_method))),
                       color::accent, 0, kit::Font::small);
        kit::mark("Walk of " + pass.name);
    }
    if (with_own.empty()) return;
    kit::paragraph(fmt::format("What you set for {} comes before these.", fmt::join(with_own, ", ")), color::accent, 0,
                   kit::Font::small);
    if (kit::button("Clear those", "Let every kernel follow what is set here.", kit::item_width_for(1))) {
        for (const std::string& name : with_own) launch.kernels.erase(name);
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

}  // namespace

void draw_work_group_panel(const Ui& ui) {
    const PassReport* pass = ui.shown_pass(ui.status.passes);
    const kit::Section section("Work-group", "How each kernel is launched. It changes the speed, never the picture.");
    draw_kernel_picker(ui);
    LaunchSettings launch = ui.settings.launch;
    draw_shape(ui, pass, launch);
    const PassReport* refused = pass != nullptr && pass->plan.refusal && !ui.workspace.tuning.kernel.empty()
                                    ? pass
                                    : refused_among(ui.status.passes);
    if (refused != nullptr && refused->plan.refusal) draw_refusal(*refused, *refused->plan.refusal, ui, launch);
    draw_stack_and_walk(ui, pass, launch);
    draw_macros(ui, launch);
    draw_traversal(launch);
    draw_side_effects(ui, launch);
    ui.set(&Settings::launch, launch);
}

}  // namespace gnomon
