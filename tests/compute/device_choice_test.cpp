#include "engine/compute/device_choice.h"

#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace gnomon::test {
namespace {

using testing::ElementsAre;
using testing::Field;

const std::vector<Device> laptop{
    {.index = 0,
     .kind = DeviceKind::gpu,
     .name = "Radeon (Clover)",
     .compute_units = 99,
     .clock_mhz = 1,
     .unusable_because = "old"},
    {.index = 1,
     .kind = DeviceKind::cpu,
     .name = "Ryzen",
     .compute_units = 16,
     .clock_mhz = 5000,
     .shares_host_memory = true},
    {.index = 2,
     .kind = DeviceKind::gpu,
     .name = "Iris",
     .compute_units = 96,
     .clock_mhz = 1300,
     .shares_host_memory = true},
    {.index = 3, .kind = DeviceKind::gpu, .name = "Radeon (rusticl)", .compute_units = 28, .clock_mhz = 2000}};

auto number(size_t index) {
    return Field(&Device::index, index);
}

TEST(DeviceChoice, ACardComesBeforeTheProcessorAndAnUnusableDeviceNever) {
    EXPECT_THAT(candidates_for(laptop, ""), ElementsAre(number(3), number(2), number(1)));
    EXPECT_THAT(choose_devices(laptop, "ALL"), ElementsAre(number(3), number(2), number(1)));
    EXPECT_THAT(candidates_for(laptop, "radeon"), ElementsAre(number(3)));
    EXPECT_EQ(error_of([] { choose_device(laptop, "clover"); }), "Radeon (Clover) cannot run Gnomon: old");
}

TEST(DeviceChoice, OnlyAFailureToCompileLeadsToTheNextDevice) {
    const std::vector<Device> candidates = candidates_for(laptop, "");
    size_t warnings = 0;
    const auto count = [&](std::string_view) { ++warnings; };
    const auto never_builds = [](const Device& device) { throw BuildError(device.name); };
    EXPECT_EQ(error_of([&] { on_first_that_builds(candidates, never_builds, count); }), "Ryzen");
    EXPECT_EQ(warnings, 2U);
    const auto fails = [](const Device& device) { throw Error(device.name); };
    EXPECT_EQ(error_of([&] { on_first_that_builds(candidates, fails, count); }), "Radeon (rusticl)");
}

}  // namespace
}  // namespace gnomon::test
