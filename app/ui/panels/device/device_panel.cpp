#include "app/ui/kit/fields.h"
#include "app/ui/panels/panels.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

namespace color = kit::color;

void draw_picker(const Ui& ui) {
    std::vector<kit::Option> options;
    options.reserve(ui.devices.size());
    for (const Device& device : ui.devices) {
        options.push_back(
            {fmt::format("{}: {}", device.index, device.name),
             device.is_usable() ? device.platform_name : "It cannot run Gnomon: " + device.unusable_because});
    }
    const DeviceChoice choice = ui.workspace.next_device.value_or(ui.status.choice);
    const auto picked = kit::list_row("Trace on", options, choice.device,
                                      "Switch to another device. The scene, the camera and the settings stay.");
    if (picked && (*picked != choice.device || !ui.status.route)) ui.emit(DeviceChoice{*picked, choice.route});
}

void draw_facts(const Device& device) {
    kit::value_row("Name", device.name, "As the driver gives it.");
    kit::value_row("Kind", fmt::format("{}, by {}", name_of(device.kind), device.vendor), "And who made it.");
    kit::value_row("Driver", fmt::format("{} {}", device.platform_name, device.driver), "And its version.");
    kit::value_row("Version", device.version, "The OpenCL version that the device offers.");
    kit::value_row("Compute units", fmt::format("{} at {} MHz", device.compute_units, device.clock_mhz),
                   "Each runs work-groups by itself: a core of a CPU, or a multiprocessor of a GPU.");
    kit::value_row("Memory", bytes_text(device.global_memory), "For the scene, its tree and the picture.");
    kit::value_row("Largest buffer", bytes_text(device.max_allocation), "The most that one allocation can hold.");
    kit::value_row("Local memory", bytes_text(device.local_memory), "What one work-group can share.");
    const auto& sides = device.max_group_sides;
    kit::value_row("Work-group", fmt::format("{} items at most", device.max_group_items),
                   fmt::format("Its sides may reach {} × {} × {}. A kernel's own limit may be lower.", sides[0],
                               sides[1], sides[2]));
}

void draw_route(const Ui& ui) {
    const kit::Section section("Route to the screen", "How a finished frame gets from OpenCL to OpenGL.");
    // After "Automatic", the options are in the order of `Route`.
    static const std::vector<kit::Option> options = {
        {"Automatic", "The first of these that works."},
        {"sharing", "The last kernel writes the OpenGL texture itself, through cl_khr_gl_sharing."},
        {"external", "OpenCL and OpenGL both import one buffer, which Vulkan allocates."},
        {"copy", "The picture travels through the host's memory. It works everywhere."}};
    const ViewStatus& status = ui.status;
    const DeviceChoice requested = ui.workspace.next_device.value_or(status.choice);
    const size_t current = requested.route ? static_cast<size_t>(*requested.route) + 1 : 0;
    if (const auto picked = kit::list_row("Try first", options, current, "If it fails, the next route is taken.")) {
        DeviceChoice choice{requested.device};
        if (*picked > 0) choice.route = static_cast<Route>(*picked - 1);
        ui.emit(choice);
    }
    if (!status.route) return;
    kit::value_row("In use", name_of(*status.route), options.at(static_cast<size_t>(*status.route) + 1).help);
    for (const RouteFailure& failure : status.route_failures) {
        kit::paragraph(fmt::format("Not {}: {}", name_of(failure.route), failure.reason));
    }
}

void draw_extensions(const Device& device) {
    const kit::Section section("Extensions", "What the device offers beyond plain OpenCL.");
    kit::Styled style;
    style.font(kit::Font::small).set(ImGuiStyleVar_ItemSpacing, {0, kit::px(3)});
    for (const std::string& extension : device.extensions) {
        kit::text(kit::elided(extension, kit::item_width_for(1)), color::dim, kit::Font::small);
    }
    if (device.extensions.empty()) kit::text("None", color::dim);
}

}  // namespace

void draw_device_panel(const Ui& ui) {
    const Device& device = ui.device();
    {
        const kit::Section section("Device", "The OpenCL device that traces the rays.");
        draw_picker(ui);
        draw_facts(device);
    }
    draw_route(ui);
    draw_tree_panel(ui);
    draw_extensions(device);
}

}  // namespace gnomon
