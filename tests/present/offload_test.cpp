#include <gmock/gmock.h>

#include <list>

#include "app/desktop/gl.h"
#include "app/present/gl_offload.h"
#include "tests/present/virtual_display.h"
#include "tests/support/scratch.h"
#include "tests/support/variable.h"

namespace gnomon::test {
namespace {

using platform::GraphicsCard;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;
using testing::StrEq;

const GraphicsCard intel_panel{0x8086, "0000:00:02.0", "i915", true};
const GraphicsCard amd_panel{0x1002, "0000:06:00.0", "amdgpu", true};
const GraphicsCard geforce{0x10de, "0000:01:00.0", "nvidia"};
const GraphicsCard radeon{0x1002, "0000:03:00.0", "amdgpu"};

Device gpu_on(const GraphicsCard& card) {
    return {.kind = DeviceKind::gpu, .shares_host_memory = card.drives_panel, .pci_vendor = card.vendor};
}

/// Keeps the machine's own choice of GL out of the test.
class Offload : public testing::Test {
protected:
    Offload() {
        for (const char* name : {"DRI_PRIME", "LIBGL_ALWAYS_SOFTWARE", "__GLX_VENDOR_LIBRARY_NAME"}) {
            restored_.emplace_back(name, "");
            unsetenv(name);
        }
    }

private:
    std::list<Variable> restored_;
};

TEST_F(Offload, AsksForTheDiscreteGpuThatTraces) {
    EXPECT_THAT(
        offload_variables(gpu_on(geforce), std::array{intel_panel, geforce}),
        ElementsAre(Pair(StrEq("__NV_PRIME_RENDER_OFFLOAD"), "1"), Pair(StrEq("__GLX_VENDOR_LIBRARY_NAME"), "nvidia")));
    EXPECT_THAT(offload_variables(gpu_on(radeon), std::array{radeon, amd_panel}),
                ElementsAre(Pair(StrEq("DRI_PRIME"), "pci-0000_03_00_0")));
}

TEST_F(Offload, LeavesOtherMachinesAndDevicesAlone) {
    EXPECT_THAT(offload_variables(gpu_on(geforce), std::array{geforce}), IsEmpty());
    EXPECT_THAT(offload_variables(gpu_on(geforce), std::array{radeon, geforce}), IsEmpty()) << "a desktop";
    EXPECT_THAT(offload_variables(gpu_on(amd_panel), std::array{amd_panel, radeon}), IsEmpty());
    EXPECT_THAT(offload_variables(gpu_on(radeon), std::array{intel_panel, radeon, radeon}), IsEmpty());
    EXPECT_THAT(offload_variables({.kind = DeviceKind::cpu, .pci_vendor = 0x1002}, std::array{intel_panel, radeon}),
                IsEmpty());
    GraphicsCard multiplexed = geforce;
    multiplexed.drives_panel = true;
    EXPECT_THAT(offload_variables(gpu_on(geforce), std::array{multiplexed, radeon}), IsEmpty());
}

TEST_F(Offload, TheUsersChoiceStays) {
    for (const char* name : {"DRI_PRIME", "__NV_PRIME_RENDER_OFFLOAD", "__GLX_VENDOR_LIBRARY_NAME"}) {
        const Variable chosen(name, "0");
        EXPECT_THAT(offload_variables(gpu_on(geforce), std::array{intel_panel, geforce}), IsEmpty()) << name;
    }
}

TEST_F(Offload, TheWindowOpensWithoutThatGpuAndNoVariableIsLeft) {
    const VirtualDisplay display;
    for (const GraphicsCard& card : {geforce, radeon}) {
        const DesktopWindow window = open_window_for(gpu_on(card), "test", std::array{intel_panel, card});
        EXPECT_NE(glGetString(GL_RENDERER), nullptr);
        for (const char* name : {"DRI_PRIME", "__NV_PRIME_RENDER_OFFLOAD", "__GLX_VENDOR_LIBRARY_NAME"})
            EXPECT_EQ(std::getenv(name), nullptr) << name;
    }
}

TEST_F(Offload, CardsAreReadFromSysfs) {
    const Scratch folder;
    folder.write("pci/0000:00:02.0/vendor", "0x8086\n");
    folder.write("pci/0000:00:02.0/uevent", "DRIVER=i915\nPCI_SLOT_NAME=0000:00:02.0\n");
    folder.write("pci/0000:01:00.0/vendor", "0x10de\n");
    folder.write("pci/0000:01:00.0/uevent", "DRIVER=nvidia\nPCI_SLOT_NAME=0000:01:00.0\n");
    folder.write("drm/card0/card0-eDP-2/status", "disconnected\n");
    folder.write("drm/card0/card0-HDMI-A-1/status", "connected\n");
    folder.write("drm/card1/card1-eDP-1/status", "connected\n");
    folder.write("drm/renderD128/dev", "226:128\n");
    for (const std::string node : {"card0", "renderD128"})
        std::filesystem::create_symlink(folder / "pci/0000:01:00.0", folder / ("drm/" + node + "/device"));
    std::filesystem::create_symlink(folder / "pci/0000:00:02.0", folder / "drm/card1/device");
    EXPECT_THAT(platform::graphics_cards(folder / "drm"), testing::UnorderedElementsAre(intel_panel, geforce));
}

}  // namespace
}  // namespace gnomon::test
