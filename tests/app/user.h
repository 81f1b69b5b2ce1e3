#pragma once

#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace gnomon::test {

struct Answer {
    int status;
    std::string output;
    std::string messages;
};

/// A fixture for tests that type commands into a shell, each with its own folder and configuration.
class User : public testing::Test {
protected:
    Answer type(const std::string& line) const;
    /// Like `type`, for a command that must succeed.
    Answer run(const std::string& line) const;
    /// The values of a .npy file.
    std::vector<float> values_in(const std::string& name) const;
    /// The pixels of a PNG file, as RGBA.
    std::vector<uint8_t> pixels_in(const std::string& name) const;

    Scratch folder;
};

}  // namespace gnomon::test
