#include "tests/support/scratch.h"

#include <random>

#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon::test {

Scratch::Scratch() {
    do {
        path_ = std::filesystem::temp_directory_path() / fmt::format("gnomon test {:08x}", std::random_device()());
    } while (!std::filesystem::create_directory(path_));
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Scratch::write(const std::filesystem::path& name, std::string_view bytes) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    write_file(file, bytes);
    return file;
}

std::string error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace gnomon::test
