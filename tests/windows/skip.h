#pragma once

#include <gtest/gtest.h>

namespace gnomon::test {

/// Skips the test from within a helper or a constructor, where GTEST_SKIP would only return.
[[noreturn]] inline void skip_test(const char* reason) {
    [&] { GTEST_SKIP() << reason; }();
    throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, reason});
}

}  // namespace gnomon::test
