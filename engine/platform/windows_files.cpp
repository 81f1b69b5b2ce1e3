// Windows' part of files.h and user.h.
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <array>
#include <cstring>
#include <random>

#include "engine/platform/files.h"
#include "engine/platform/user.h"
#include "engine/platform/win32.h"

namespace gnomon::platform {

namespace fs = std::filesystem;

namespace {

constexpr DWORD retry_interval_ms = 10;

/// Windows cannot lock a folder, so the lock is the existence of an event that is named after it. A mutex would belong
/// to one thread. Returns false if another has the lock.
bool try_to_lock(const fs::path& folder, intptr_t& handle) {
    std::error_code unknown;
    std::wstring path = (fs::absolute(folder, unknown) / "").make_preferred();
    CharLowerW(path.data());
    const std::wstring name = L"gnomon-" + std::to_wstring(std::hash<std::wstring>()(path));
    HANDLE event = CreateEventW(nullptr, FALSE, FALSE, name.c_str());
    const bool is_free = event == nullptr || GetLastError() != ERROR_ALREADY_EXISTS;
    if (!is_free) CloseHandle(event);
    handle = is_free ? reinterpret_cast<intptr_t>(event) : 0;
    return is_free;
}

}  // namespace

std::FILE* open_file(const fs::path& path, const char* mode) {
    if (std::strchr(mode, 'x') == nullptr)
        return _wfopen(path.c_str(), std::wstring(mode, mode + std::strlen(mode)).c_str());
    // msvcrt.dll does not know that letter.
    const int descriptor = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? nullptr : _fdopen(descriptor, "wb");
}

bool seek_file(std::FILE* file, uint64_t position) {
    return _fseeki64(file, static_cast<int64_t>(position), SEEK_SET) == 0;
}

bool sync_file(std::FILE* file) {
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

// A file that is open cannot be replaced, and virus scanners and indexers open each new one for a moment.
std::error_code replace_file(const fs::path& from, const fs::path& to) {
    constexpr int max_tries = 100;
    for (int tries = 1; MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; ++tries) {
        const DWORD cause = GetLastError();
        if (tries == max_tries || (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION))
            return {static_cast<int>(cause == ERROR_ACCESS_DENIED ? ERROR_SHARING_VIOLATION : cause),
                    std::system_category()};
        Sleep(retry_interval_ms);
    }
    return {};
}

// MinGW's last_write_time has only whole seconds.
FileStamp stamp_of(const fs::path& path) {
    WIN32_FILE_ATTRIBUTE_DATA data{};
    if (GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &data) == 0) return {};
    return {int64_t{data.ftLastWriteTime.dwHighDateTime} << 32U | data.ftLastWriteTime.dwLowDateTime,
            uint64_t{data.nFileSizeHigh} << 32U | data.nFileSizeLow};
}

void close_descriptor(int descriptor) {
    _close(descriptor);
}

bool is_writable(const fs::path& path) {
    constexpr int may_write = 2;
    return _waccess(path.c_str(), may_write) == 0;
}

// Each user already has a private temporary folder.
fs::path make_private_folder() {
    std::error_code error;
    const fs::path folder = fs::temp_directory_path(error) / ("gnomon-" + std::to_string(std::random_device()()));
    return !error && fs::create_directory(folder, error) ? folder : fs::path();
}

FolderLock::FolderLock(const fs::path& folder, std::try_to_lock_t /*tag*/) : handle_(0) {
    is_taken_ = !try_to_lock(folder, handle_);
}

FolderLock::FolderLock(const fs::path& folder) : handle_(0) {
    while (!try_to_lock(folder, handle_)) Sleep(retry_interval_ms);
}

FolderLock::~FolderLock() {
    if (handle_ != 0) CloseHandle(as_handle(handle_));
}

fs::path path_in(const wchar_t* variable) {
    const wchar_t* value = _wgetenv(variable);
    return value != nullptr ? value : L"";
}

fs::path home_folder() {
    return path_in(L"USERPROFILE");
}

// Tuning results are those of one machine's GPU, so only the user's kernels roam.
fs::path conventional_folder(FolderUse use) {
    constexpr std::array names{"cache", "config", "", "state"};
    if (use == FolderUse::data) return path_in(L"APPDATA") / "gnomon";
    return path_in(L"LOCALAPPDATA") / "gnomon" / names.at(static_cast<size_t>(use));
}

// cmd.exe takes double quotes too, and keeps the text one word, though it leaves in the backticks.
std::string quoted_for_shell(std::string_view text) {
    std::string word = "\"";
    for (; !text.empty(); text.remove_prefix(1)) {
        // PowerShell takes typographic quotes for plain ones.
        for (const std::string_view special : {"$", "`", "“", "”", "„"}) {
            if (text.starts_with(special)) word += '`';
        }
        word.append(text.front() == '"' ? 2 : 1, text.front());
    }
    // To the program's C runtime, a backslash before the closing quote would escape it.
    return word + (word.ends_with('\\') ? "\\\"" : "\"");
}

const Packages& packages() {
    static constexpr Packages all{"NVIDIA's graphics driver, from nvidia.com", "AMD's graphics driver, from amd.com",
                                  "Intel's graphics driver, from intel.com",
                                  "Intel's CPU Runtime for OpenCL Applications", "your GPU's driver, from its maker"};
    return all;
}

}  // namespace gnomon::platform
