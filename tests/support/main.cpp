#include <gtest/gtest.h>

#include <cstdlib>

#include "engine/compute/isolation.h"

int main(int argc, char** argv) {
    gnomon::enable_workers(argc, argv);
    // Tests, and the programs that they start, stay out of the user's own folders.
    setenv("XDG_CACHE_HOME", GNOMON_TEST_HOME "/cache", 1);
    setenv("XDG_CONFIG_HOME", GNOMON_TEST_HOME "/config", 1);
    setenv("XDG_STATE_HOME", GNOMON_TEST_HOME "/state", 1);
    setenv("GNOMON_KERNEL_WARNINGS", "1", 1);
    setenv("RC_PARAMS", "seed=1", 0);
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
