#include "engine/support/files.h"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <utility>

#include "engine/platform/files.h"
#include "engine/platform/user.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::string last_error() {
    return std::generic_category().message(errno);
}

}  // namespace

AtomicFile::AtomicFile(const fs::path& path) : name_(path.string()) {
    std::error_code error;
    // Resolves symbolic links, so that the rename does not replace them.
    target_ = fs::weakly_canonical(path, error);
    if (error) target_ = path;
    if (fs::is_directory(target_, error)) refuse("it is a folder");
    if (fs::is_other(target_, error)) refuse("it is not an ordinary file");
    // Check the permission bits here, because a rename would replace a read-only file, and root may write to anything.
    constexpr fs::perms any_write = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if (const fs::file_status old = fs::status(target_, error);
        fs::exists(old) && ((old.permissions() & any_write) == fs::perms::none || !platform::is_writable(target_)))
        refuse("it is read-only");
    temporary_ = target_.parent_path() / fmt::format(".gnomon-{:08x}.part", std::random_device()());
    file_ = platform::open_file(temporary_, "wbx");
    if (file_ == nullptr) refuse(last_error());
}

AtomicFile::~AtomicFile() {
    if (file_ != nullptr) std::fclose(file_);
    std::error_code ignored;
    fs::remove(temporary_, ignored);
}

void AtomicFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file_) != 1) refuse(last_error());
}

void AtomicFile::seek(uint64_t position) {
    if (!platform::seek_file(file_, position)) refuse(last_error());
}

void AtomicFile::commit() {
    if (!failure_.empty()) refuse(failure_);
    if (!platform::sync_file(file_) || std::fclose(std::exchange(file_, nullptr)) != 0) refuse(last_error());
    std::error_code error;
    if (const fs::file_status old = fs::status(target_, error); fs::exists(old)) {
        fs::permissions(temporary_, old.permissions(), error);
    }
    error = platform::replace_file(temporary_, target_);
    if (error) refuse(error.message());
}

void AtomicFile::refuse(std::string cause) {
    failure_ = std::move(cause);
    fail("cannot write {}: {}", name_, failure_);
}

std::string read_file(const fs::path& path) {
    std::error_code error;
    if (fs::is_directory(path, error)) fail("cannot read {}: it is a folder", path.string());
    if (fs::is_other(path, error)) fail("cannot read {}: it is not an ordinary file", path.string());
    const File file(platform::open_file(path, "rb"));
    if (!file) fail("cannot read {}: {}", path.string(), last_error());
    // The size is only a hint, because the path may have been replaced by another file since it was opened.
    const uintmax_t size = fs::file_size(path, error);
    std::string bytes;
    for (size_t capacity = error ? 1 : size + 1; std::feof(file.get()) == 0 && std::ferror(file.get()) == 0;
         capacity *= 2) {
        const size_t filled = bytes.size();
        bytes.resize(capacity);
        bytes.resize(filled + std::fread(&bytes[filled], 1, capacity - filled, file.get()));
    }
    if (std::ferror(file.get()) != 0) fail("cannot read {}: {}", path.string(), last_error());
    return bytes;
}

void write_file(const fs::path& path, std::initializer_list<std::string_view> pieces) {
    AtomicFile file(path);
    for (const std::string_view piece : pieces) file.write(piece);
    file.commit();
}

void write_file(const fs::path& path, std::string_view bytes) {
    write_file(path, std::initializer_list<std::string_view>{bytes});
}

void require_writable(const fs::path& path) {
    const AtomicFile trial(path);
}

void require_not_among(const fs::path& output, std::span<const fs::path> inputs) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(output, error);  // resolved as `AtomicFile` resolves it
    for (const fs::path& input : inputs) {
        if (fs::equivalent(output, input, error) || fs::equivalent(target, input, error))
            fail("cannot write {}: that would replace the input {}", output.string(), input.string());
    }
}

fs::path link_target(const fs::path& path) {
    std::error_code error;
    const fs::path target = fs::is_symlink(path, error) ? fs::canonical(path, error) : path;
    return error ? path : target;
}

fs::path expand_home(const fs::path& path) {
    // GCC's library for Windows takes a server's name for a folder on the current drive.
    if (!path.is_absolute() && path.string().find_first_not_of("/\\") == 2 && path.has_root_directory())
        fail("cannot use {}: map the network folder to a drive letter, and name it by that", path.string());
    if (path.empty() || *path.begin() != "~") return path;
    const fs::path home = platform::home_folder();
    return home.empty() ? path : fs::path(home.native() + path.native().substr(1));
}

std::string lower_extension(const fs::path& path) {
    return lower_case(path.extension().string());
}

}  // namespace gnomon
