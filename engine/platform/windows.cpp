#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <io.h>
#include <windows.h>
// This header needs <windows.h> to be included first.
#include <commdlg.h>

#include <cstdlib>
#include <cstring>
#include <random>

#include "engine/platform/clipboard.h"
#include "engine/platform/dialog.h"
#include "engine/platform/editor.h"
#include "engine/platform/files.h"
#include "engine/platform/gl_sharing.h"
#include "engine/platform/machine.h"
#include "engine/platform/process.h"

namespace gnomon::platform {

namespace fs = std::filesystem;

std::FILE* open_file(const fs::path& path, const char* mode) {
    return _wfopen(path.c_str(), std::wstring(mode, mode + std::strlen(mode)).c_str());
}

bool seek_file(std::FILE* file, uint64_t position) {
    return _fseeki64(file, static_cast<int64_t>(position), SEEK_SET) == 0;
}

bool sync_file(std::FILE* file) {
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

void close_descriptor(int descriptor) {
    _close(descriptor);
}

bool is_writable(const fs::path& path) {
    constexpr int may_write = 2;
    return _waccess(path.c_str(), may_write) == 0;
}

// On Windows, each user already has a private temporary folder.
fs::path make_private_folder() {
    std::error_code error;
    const fs::path folder = fs::temp_directory_path(error) / ("gnomon-" + std::to_string(std::random_device()()));
    return !error && fs::create_directory(folder, error) ? folder : fs::path();
}

namespace {

/// Windows cannot lock a folder, so a mutex is named after it.
intptr_t mutex_for(const fs::path& folder) {
    const std::wstring name = L"gnomon-" + std::to_wstring(fs::hash_value(folder));
    return reinterpret_cast<intptr_t>(CreateMutexW(nullptr, FALSE, name.c_str()));
}

}  // namespace

FolderLock::FolderLock(const fs::path& folder, std::try_to_lock_t /*tag*/)
    : handle_(mutex_for(folder)),
      is_taken_(handle_ != 0 && WaitForSingleObject(reinterpret_cast<HANDLE>(handle_), 0) == WAIT_TIMEOUT) {}

FolderLock::FolderLock(const fs::path& folder) : handle_(mutex_for(folder)) {
    if (handle_ != 0) WaitForSingleObject(reinterpret_cast<HANDLE>(handle_), INFINITE);
}

FolderLock::~FolderLock() {
    if (handle_ == 0) return;
    ReleaseMutex(reinterpret_cast<HANDLE>(handle_));
    CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

void prepare_console() {
    SetConsoleOutputCP(CP_UTF8);
    HANDLE messages = GetStdHandle(STD_ERROR_HANDLE);
    if (DWORD mode = 0; GetConsoleMode(messages, &mode))
        SetConsoleMode(messages, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool messages_go_to_terminal() {
    return _isatty(_fileno(stderr)) != 0;
}

void set_variable(const char* name, const std::string& value) {
    _putenv_s(name, value.c_str());
}

void unset_variable(const char* name) {
    _putenv_s(name, "");
}

void set_default_variable(const char* name, const std::string& value) {
    if (std::getenv(name) == nullptr) _putenv_s(name, value.c_str());
}

size_t thread_stack_bytes() {
    return size_t{1} << 20U;
}

std::optional<fs::path> choose_file(const FileDialogOptions& options, const std::stop_token& stop) {
    std::wstring filter = fs::path(options.kinds).wstring() + L'\0';
    for (const std::string& extension : options.extensions) filter += L'*' + fs::path(extension).wstring() + L';';
    filter.back() = L'\0';
    std::wstring file(32768, L'\0');
    OPENFILENAMEW dialog{};
    dialog.lStructSize = sizeof dialog;
    dialog.lpstrFilter = filter.c_str();
    dialog.lpstrFile = file.data();
    dialog.nMaxFile = static_cast<DWORD>(file.size());
    dialog.lpstrInitialDir = options.folder.c_str();
    dialog.Flags = OFN_FILEMUSTEXIST | OFN_NOCHANGEDIR;
    const std::stop_callback close(stop,
                                   [thread = GetCurrentThreadId()] { PostThreadMessageW(thread, WM_QUIT, 0, 0); });
    return GetOpenFileNameW(&dialog) ? fs::path(file.c_str()) : fs::path();
}

std::vector<std::vector<std::string>> clipboard_image_commands() {
    return {{"powershell", "-NoProfile", "-STA", "-Command",
             "Add-Type -AssemblyName System.Windows.Forms, System.Drawing; "
             "[Windows.Forms.Clipboard]::SetImage([Drawing.Image]::FromStream([Console]::OpenStandardInput()))"}};
}

fs::path null_device() {
    return "NUL";
}

void return_free_memory() {}

Ending try_in_isolation(const std::function<void()>& /*work*/, unsigned /*processor_seconds*/,
                        const std::function<void()>& /*meanwhile*/) {
    return Ending::not_tried;
}

namespace {

/// A Windows path cannot contain a quote, so nothing needs escaping.
std::string command_line_of(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& word : command) line += '"' + word + "\" ";
    return line;
}

}  // namespace

// Windows has no program for .cl files until the user installs one.
std::vector<std::vector<std::string>> text_file_openers() {
    return {{"notepad"}};
}

bool start_detached(std::vector<std::string> command, std::chrono::milliseconds patience, const std::stop_token& stop) {
    constexpr DWORD poll_interval_ms = 20;
    STARTUPINFOA start{};
    start.cb = sizeof start;
    PROCESS_INFORMATION child{};
    if (CreateProcessA(nullptr, command_line_of(command).data(), nullptr, nullptr, FALSE,
                       DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP, nullptr, nullptr, &start, &child) == 0)
        return false;
    const auto deadline = std::chrono::steady_clock::now() + patience;
    bool has_ended = false;
    while (!has_ended && !stop.stop_requested() && std::chrono::steady_clock::now() < deadline)
        has_ended = WaitForSingleObject(child.hProcess, poll_interval_ms) == WAIT_OBJECT_0;
    DWORD status = 0;
    if (has_ended) GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return status == 0;
}

PipedProcess::PipedProcess(std::vector<std::string> command, const fs::path& log) {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    if (CreatePipe(&reading, &writing, &inherited, 0) == 0) return;
    SetHandleInformation(writing, HANDLE_FLAG_INHERIT, 0);
    STARTUPINFOA start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = reading;
    start.hStdOutput = start.hStdError =
        CreateFileW(log.c_str(), GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_ALWAYS, 0, nullptr);
    std::string line = command_line_of(command);
    PROCESS_INFORMATION child{};
    if (CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_NEW_PROCESS_GROUP, nullptr, nullptr, &start,
                       &child) != 0) {
        CloseHandle(child.hThread);
        process_ = reinterpret_cast<intptr_t>(child.hProcess);
        input_ = _fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(writing), 0), "wb");
    } else {
        CloseHandle(writing);
    }
    CloseHandle(reading);
    CloseHandle(start.hStdError);
}

bool PipedProcess::finish() {
    if (input_ == nullptr) return false;
    std::fclose(input_);
    input_ = nullptr;
    auto* const child = reinterpret_cast<HANDLE>(process_);
    DWORD status = 1;
    WaitForSingleObject(child, INFINITE);
    GetExitCodeProcess(child, &status);
    CloseHandle(child);
    return status == 0;
}

std::string module_name(const std::string& name) {
    return name + ".dll";
}

Library::Library(const std::string& name)
    : handle_(LoadLibraryW(fs::path(name).c_str())),
      failure_(handle_ == nullptr ? std::system_category().message(static_cast<int>(GetLastError())) : "") {}

void* Library::address_of(const char* name) const {
    return handle_ != nullptr ? reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name)) : nullptr;
}

std::string system_name() {
    return "Windows";
}

std::vector<GraphicsCard> graphics_cards(const std::filesystem::path& /*drm_folder*/) {
    return {};
}

std::vector<std::string> opencl_drivers() {
    return {};
}

bool measures_screens_in_pixels() {
    return true;
}

const char* vulkan_library() {
    return "vulkan-1.dll";
}

std::string_view gl_sharing_extension() {
    return "cl_khr_gl_sharing";
}

bool expose_gl() {
    return true;
}

std::vector<cl_context_properties> gl_context_properties() {
    HGLRC context = wglGetCurrentContext();
    if (context == nullptr) return {};
    return {CL_GL_CONTEXT_KHR, property(context), CL_WGL_HDC_KHR, property(wglGetCurrentDC())};
}

}  // namespace gnomon::platform
