#include "tests/support/scratch.h"

#include <cstdlib>

#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon::test {

Scratch::Scratch() {
    std::string name = (std::filesystem::temp_directory_path() / "gnomon test XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) fail("cannot make {}", name);
    path_ = name;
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
