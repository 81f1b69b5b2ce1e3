#pragma once

#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace gnomon::test {

struct Answer {
    int status;
    std::string output;
    std::string messages;
};

/// Tests that type commands into a shell, in a folder and with settings of their own.
class User : public testing::Test {
protected:
    Answer type(const std::string& line) const;
    /// The same for a command that must succeed.
    Answer run(const std::string& line) const;
    /// Of a .npy file.
    std::vector<float> values_in(const std::string& name) const;
    /// Of a PNG file, as RGBA.
    std::vector<uint8_t> pixels_in(const std::string& name) const;

    Scratch folder;
};

}  // namespace gnomon::test
