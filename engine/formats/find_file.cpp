#include "engine/formats/find_file.h"

#include <algorithm>

#include "engine/formats/text/encoding.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

/// The entry of `folder` with that name, in any letter case.
std::optional<fs::path> find_entry(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const std::string wanted = lower_case(readable(name.string()));
    std::optional<fs::path> found;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const fs::path candidate = folder / entry->path().filename();
        const bool matches = lower_case(readable(candidate.filename().string())) == wanted;
        if (matches && (!found || candidate < *found)) found = candidate;
    }
    return found;
}

std::optional<fs::path> follow(const fs::path& folder, const fs::path& relative) {
    std::optional<fs::path> at = folder;
    for (const fs::path& step : relative) {
        if (at && step != ".") at = find_entry(*at, step);
    }
    std::error_code error;
    return at && fs::is_regular_file(*at, error) ? at : std::nullopt;
}

}  // namespace

std::optional<fs::path> find_file(const fs::path& referrer, std::string_view name) {
    if (name.size() > 1 && name.front() == '"' && name.back() == '"') name = name.substr(1, name.size() - 2);
    if (name.size() > 4096) return std::nullopt;
    std::string path(name);
    std::replace(path.begin(), path.end(), '\\', '/');
    const fs::path folder = referrer.parent_path();
    std::error_code error;
    // Two slashes name a network share on Windows, which a model must not make us contact.
    if (!path.starts_with("//") && fs::is_regular_file(folder / path, error)) return folder / path;

    // Ever shorter ends of the path, down to the bare name.
    for (size_t start = 0; (start = path.find_first_not_of('/', start)) != std::string::npos;) {
        if (auto found = follow(folder, path.substr(start))) return found;
        start = path.find('/', start);
    }
    for (const char* usual : {"textures", "texture", "tex", "maps", "images", "../textures"}) {
        if (auto found = follow(folder, usual / fs::path(path).filename())) return found;
    }
    return std::nullopt;
}

}  // namespace gnomon
