#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "engine/compute/macros.h"

namespace gnomon {

/// The text of the kernels, keyed by bare file name. No two built-in files share a name, whatever their folders.
class KernelSources {
public:
    /// The kernels that were compiled into the program.
    KernelSources();
    /// The built-in kernels, with each replaced by the file of the same name anywhere under `folder`, if there is one.
    explicit KernelSources(const std::filesystem::path& folder);

    /// One text that holds `file` and, once each, all that it includes. Line markers keep a compiler's messages
    /// pointing at the right file and line.
    std::string expand(const std::string& file) const;

    /// The names of the files that came from the folder.
    const std::set<std::string>& folder_files() const { return folder_files_; }
    /// The names of the files whose text is not the built-in one.
    std::set<std::string> edited_files() const;
    /// The names of `file` and of all that it includes.
    std::set<std::string> files_in(const std::string& file) const;

    /// Throws an `Error` for a macro that no file mentions.
    void require_mentioned(const MacroChoices& macros) const;

    void set(const std::string& file, std::string text) { files_[file] = std::move(text); }
    bool operator==(const KernelSources& other) const { return files_ == other.files_; }

private:
    std::map<std::string, std::string> files_;
    std::set<std::string> folder_files_;
};

}  // namespace gnomon
