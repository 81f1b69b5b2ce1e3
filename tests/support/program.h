#pragma once

#include <cstdlib>
#include <string>

namespace gnomon::test {

/// The path of this build's `gnomon`, unless GNOMON_TESTED_PROGRAM names another.
inline std::string tested_program() {
    const char* other = std::getenv("GNOMON_TESTED_PROGRAM");
    return other != nullptr ? other : GNOMON_PROGRAM;
}

}  // namespace gnomon::test
