#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace gnomon {

/// Finds the files that others name. It lists each folder at most once, so it is for one load only.
class FileFinder {
public:
    struct Found {
        std::filesystem::path file;
        /// Whether it is where the name says, but for quotes, backslashes and letter case.
        bool is_as_named = true;
    };

    /// `name` may have been written on another machine, with folders that are not here. It is looked for beside
    /// `referrer`, beside the file that `referrer` is a link to, and then where textures are usually kept.
    std::optional<Found> search(const std::filesystem::path& referrer, std::string_view name);

    std::optional<std::filesystem::path> find(const std::filesystem::path& referrer, std::string_view name) {
        const std::optional<Found> found = search(referrer, name);
        return found ? std::optional(found->file) : std::nullopt;
    }

private:
    /// In any letter case.
    std::optional<std::filesystem::path> follow(const std::filesystem::path& folder,
                                                const std::filesystem::path& relative);
    std::optional<std::filesystem::path> file_at(const std::filesystem::path& folder,
                                                 const std::filesystem::path& relative);
    std::optional<std::filesystem::path> search_elsewhere(const std::filesystem::path& folder, const std::string& path);

    /// For each folder, its entries by their names in lower case.
    std::map<std::filesystem::path, std::unordered_map<std::string, std::filesystem::path>> listings_;
};

/// A URI's text, with each %20 and the like as its byte.
std::string percent_decoded(std::string_view text);

/// Whether a name starts at the root of some machine's files, or climbs out of its folder.
bool leaves_its_folder(std::string_view name);

}  // namespace gnomon
