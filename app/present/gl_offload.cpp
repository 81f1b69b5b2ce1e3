#include "app/present/gl_offload.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "app/present/crash_guard.h"
#include "engine/compute/device_preload.h"
#include "engine/platform/process.h"

namespace gnomon {
namespace {

bool environment_chooses_gl() {
    constexpr std::array names{"DRI_PRIME",
                               "LIBGL_ALWAYS_SOFTWARE",
                               "MESA_LOADER_DRIVER_OVERRIDE",
                               "__EGL_VENDOR_LIBRARY_FILENAMES",
                               "__GLX_VENDOR_LIBRARY_NAME",
                               "__NV_PRIME_RENDER_OFFLOAD",
                               "__NV_PRIME_RENDER_OFFLOAD_PROVIDER"};
    return std::any_of(names.begin(), names.end(), [](const char* name) { return std::getenv(name) != nullptr; });
}

/// Sets variables that were absent, while it lives.
class ScopedVariables {
public:
    explicit ScopedVariables(const OffloadVariables& variables) : variables_(variables) {
        DevicePreload::wait();  // a driver must not read the environment while it changes
        for (const auto& [name, value] : variables_) platform::set_variable(name, value);
    }
    ~ScopedVariables() {
        for (const auto& variable : variables_) platform::unset_variable(variable.first);
    }
    ScopedVariables(const ScopedVariables&) = delete;
    ScopedVariables& operator=(const ScopedVariables&) = delete;

private:
    const OffloadVariables& variables_;
};

}  // namespace

OffloadVariables offload_variables(const Device& device, std::span<const platform::GraphicsCard> cards) {
    using platform::GraphicsCard;
    const auto may_be_device = [&](const GraphicsCard& card) {
        return card.vendor == device.pci_vendor && !card.drives_panel;
    };
    const auto panel = std::find_if(cards.begin(), cards.end(), std::mem_fn(&GraphicsCard::drives_panel));
    if (device.kind != DeviceKind::gpu || device.shares_host_memory || panel == cards.end() ||
        panel->driver == "nvidia" || std::count_if(cards.begin(), cards.end(), may_be_device) != 1 ||
        environment_chooses_gl())
        return {};
    const GraphicsCard& card = *std::find_if(cards.begin(), cards.end(), may_be_device);
    if (card.driver == "nvidia") return {{"__NV_PRIME_RENDER_OFFLOAD", "1"}, {"__GLX_VENDOR_LIBRARY_NAME", "nvidia"}};
    // Mesa names a card by udev's ID_PATH_TAG, such as pci-0000_01_00_0.
    std::string tag = "pci-" + card.address;
    std::replace_if(
        tag.begin(), tag.end(), [](char letter) { return letter == ':' || letter == '.'; }, '_');
    return {{"DRI_PRIME", tag}};
}

DesktopWindow open_window_for(const Device& device, const std::string& title,
                              std::span<const platform::GraphicsCard> cards) {
    if (const OffloadVariables variables = offload_variables(device, cards); !variables.empty()) {
        try {
            // Xlib ends the process on an error that GLFW does not expect.
            const CrashGuard guard(device, "offload");
            const ScopedVariables scope(variables);
            return DesktopWindow(title);
        } catch (const Error&) {
            // The default GL may still work, and the copy route with it.
        }
    }
    return DesktopWindow(title);
}

}  // namespace gnomon
