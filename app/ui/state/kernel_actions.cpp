#include "app/ui/state/kernel_actions.h"

#include <algorithm>

#include "engine/render/settings.h"

namespace gnomon {

bool has_kernel(const Ui& ui) {
    return !ui.settings.kernel.file.empty();
}

bool is_offered(View view, const Ui& ui) {
    return !is_users(view) || has_kernel(ui);
}

View usual_view(const Ui& ui) {
    return has_kernel(ui) ? View::kernel : View::shaded;
}

void open_kernel_tab(const Ui& ui) {
    ui.workspace.tab = "Kernel";
    ui.workspace.sidebar_shown = true;
}

void probe_at(const Ui& ui, Size picture, glm::uvec2 pixel) {
    ui.workspace.probe.pin = {ui.settings.camera, picture, pixel};
    ui.workspace.tab = "Probe";
    if (has_kernel(ui) && !shows_user_kernel(ui.settings)) ui.set(&Settings::view, View::kernel);
}

bool shows_watch(const Ui& ui, uint32_t watch) {
    if (!shows(ui.settings, View::watch) || !ui.status.kernels.running) return false;
    // A save may have removed the chosen watch, and then the last one stands in for it.
    const size_t count = ui.status.kernels.running->watches().size();
    return std::min<size_t>(ui.settings.kernel.watch, count - 1) == watch;
}

void toggle_watch(const Ui& ui, uint32_t watch) {
    if (shows_watch(ui, watch)) return leave_watch(ui);
    ui.workspace.legend_shown = true;
    ui.change([watch](Settings& settings) {
        if (settings.compare != View::watch) settings.view = View::watch;
        settings.kernel.watch = watch;
        settings.kernel.component.reset();
    });
}

void leave_watch(const Ui& ui) {
    ui.change([](Settings& settings) {
        if (settings.view == View::watch) settings.view = View::kernel;
        if (settings.compare == View::watch) settings.compare.reset();
    });
}

std::optional<KernelAlert> kernel_alert(const Ui& ui) {
    using MessageKind = KernelMessage::Kind;
    const std::vector<KernelMessage>& messages = ui.workspace.kernel.messages;
    const auto counted = [&](MessageKind kind, std::string_view noun) {
        const auto count =
            std::count_if(messages.begin(), messages.end(), [&](const auto& each) { return each.kind == kind; });
        return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
    };
    const auto gravest_is = [&](MessageKind kind) { return !messages.empty() && messages.front().kind == kind; };
    if (gravest_is(MessageKind::error)) return KernelAlert{"Kernel error", true};
    if (gravest_is(MessageKind::finding)) return KernelAlert{counted(MessageKind::finding, "kernel fault"), true};
    const auto& faults = ui.status.frame.summary.faults;
    for (size_t kind = 0; kind < faults.size(); ++kind) {
        if (faults[kind].count > 0)
            return KernelAlert{fmt::format("Some pixels are {}", pixel_fault_names[kind]), true};
    }
    if (gravest_is(MessageKind::unused_file)) return KernelAlert{counted(MessageKind::unused_file, "unused edit")};
    if (gravest_is(MessageKind::warning)) return KernelAlert{counted(MessageKind::warning, "compiler warning")};
    return {};
}

}  // namespace gnomon
