#include "engine/compute/program_cache.h"

#include <algorithm>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/user_folders.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

constexpr size_t digest_size = 16;

std::string digest(std::string_view bytes) {
    return fmt::format("{:016x}", std::hash<std::string_view>()(bytes));
}

/// Editing kernels live makes a new program with every save, so the oldest have to go.
void trim(const fs::path& folder) {
    constexpr size_t max_files = 400;
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (const auto& entry : fs::directory_iterator(folder)) files.emplace_back(entry.last_write_time(), entry.path());
    std::sort(files.begin(), files.end());
    for (size_t i = 0; i + max_files < files.size(); ++i) fs::remove(files[i].second);
}

}  // namespace

// A file holds the whole key, a digest of the binary, and the binary.
CachedProgram::CachedProgram(const Device& device, std::string_view source, std::string_view options)
    : key_(fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}", device.platform_name, device.name, device.version, device.driver,
                       options, source.size(), source)),
      file_(cache_folder() / "programs" / digest(key_)) {}

void CachedProgram::store_only_in(const fs::path& folder) {
    own_folder_ = folder;
}

bool CachedProgram::exists() const {
    std::error_code unknown;
    return fs::exists(file_, unknown);
}

std::string CachedProgram::load() const {
    const std::string binary = load(file_);
    return binary.empty() && !own_folder_.empty() ? load(own_folder_ / file_.filename()) : binary;
}

std::string CachedProgram::load(const fs::path& file) const {
    try {
        const std::string bytes = read_file(file);
        if (!bytes.starts_with(key_) || bytes.size() < key_.size() + digest_size) return "";
        std::string binary = bytes.substr(key_.size() + digest_size);
        return bytes.compare(key_.size(), digest_size, digest(binary)) == 0 ? binary : "";
    } catch (const Error&) {
        return "";
    }
}

void CachedProgram::store(std::string_view binary) const {
    if (binary.empty()) return;
    try {
        const fs::path folder = own_folder_.empty() ? file_.parent_path() : own_folder_;
        fs::create_directories(folder);
        write_file(folder / file_.filename(), {key_, digest(binary), binary});
        trim(folder);
    } catch (const std::runtime_error&) {
        return;  // the next run compiles again
    }
}

}  // namespace gnomon
