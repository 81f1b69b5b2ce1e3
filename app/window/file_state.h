#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gnomon {

/// The Open dialog.
struct Browser {
    struct Entry {
        std::filesystem::path path;
        bool is_folder = false;
    };

    std::filesystem::path folder;
    std::vector<Entry> entries;  ///< its folders, and then the files that Gnomon reads
    std::string problem;         ///< why it cannot be listed
    std::string typed;
    bool is_new = true;
};

/// What the panels and the loader tell each other.
struct FileState {
    struct Loading {
        std::filesystem::path file;
        double fraction = 0;
        std::string stage;
    };

    std::optional<Loading> loading;
    std::optional<Browser> browser;
    std::vector<std::filesystem::path> recent;  ///< newest first
    bool reloads = true;                        ///< when one of the scene's files changes
    uint64_t opened = 0;                        ///< counts the scenes that were loaded

    // Requests, which the loader takes.
    std::optional<std::filesystem::path> wanted;
    bool cancel = false;
    bool was_saved = false;
    bool may_replace = false;  ///< the open scene, though it has unsaved edits
};

}  // namespace gnomon
