#include "app/desktop/recent_files.h"

#include <sstream>

#include "engine/platform/files.h"
#include "engine/support/files.h"
#include "engine/support/user_folders.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_files = 10;
/// Ends each path in the file. It is the only byte that no path can contain.
constexpr char terminator = 0;

std::vector<fs::path> stored_in(const fs::path& store) {
    std::vector<fs::path> files;
    std::error_code unknown;
    std::istringstream text(fs::exists(store, unknown) ? read_file(store) : "");
    for (std::string name; files.size() < max_files && std::getline(text, name, terminator);) {
        if (fs::path(name).is_absolute()) files.emplace_back(name);
    }
    return files;
}

}  // namespace

std::vector<fs::path> note_recent_file(const fs::path& file) {
    std::vector<fs::path> files;
    try {
        const fs::path store = state_folder() / "recent-files";
        if (file.empty()) return stored_in(store);
        files = {fs::absolute(file).lexically_normal()};
        fs::create_directories(store.parent_path());
        const platform::FolderLock lock(store.parent_path());
        for (const fs::path& earlier : stored_in(store)) {
            if (earlier != files.front() && files.size() < max_files) files.push_back(earlier);
        }
        std::string text;
        for (const fs::path& each : files) text += each.string() + terminator;
        write_file(store, text);
    } catch (const std::runtime_error&) {
        // A history that cannot be kept is no reason to trouble someone who only opened a file.
    }
    return files;
}

}  // namespace gnomon
