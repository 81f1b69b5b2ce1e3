#pragma once

#include <filesystem>
#include <vector>

namespace gnomon::test {

/// Drops files on an X window as a file manager does, by the XDND protocol.
void drop_files(unsigned long window, const std::vector<std::filesystem::path>& files);

}  // namespace gnomon::test
