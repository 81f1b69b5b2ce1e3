#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace gnomon::test {

/// A temporary folder that is removed with its contents. Its name has a space, as users' folders do.
class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
    /// Writes a file, making its folders, and returns its path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

/// The message of the `Error` that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

}  // namespace gnomon::test
