#include <gtest/gtest.h>

#include "engine/compute/isolation.h"
#include "engine/platform/process.h"

int main(int argc, char** argv) {
    using namespace gnomon::platform;
    gnomon::enable_workers(argc, argv);
    // Tests, and the programs that they start, stay out of the user's own folders.
    set_variable("XDG_CACHE_HOME", GNOMON_TEST_HOME "/cache");
    set_variable("XDG_CONFIG_HOME", GNOMON_TEST_HOME "/config");
    set_variable("XDG_STATE_HOME", GNOMON_TEST_HOME "/state");
    set_variable("GNOMON_KERNEL_WARNINGS", "1");
    set_default_variable("RC_PARAMS", "seed=1");
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
