// Windows' part of clipboard.h, dialog.h and editor.h.
#include <cstring>

#include "engine/platform/clipboard.h"
#include "engine/platform/dialog.h"
#include "engine/platform/editor.h"
#include "engine/platform/process.h"
#include "engine/platform/win32.h"
// This header needs <windows.h> to be included first.
#include <commdlg.h>

namespace gnomon::platform {
namespace {

constexpr DWORD poll_interval_ms = 20;

bool put_on_clipboard(UINT format, std::string_view bytes) {
    HGLOBAL memory = GlobalAlloc(GMEM_MOVEABLE, bytes.size());
    if (memory == nullptr) return false;
    std::memcpy(GlobalLock(memory), bytes.data(), bytes.size());
    GlobalUnlock(memory);
    if (SetClipboardData(format, memory) != nullptr) return true;
    GlobalFree(memory);
    return false;
}

/// A header, and then rows of blue, green, red and a spare byte, from the bottom up.
std::string as_bitmap(const ClipboardPicture& picture) {
    const BITMAPINFOHEADER header{
        sizeof header, static_cast<LONG>(picture.width), static_cast<LONG>(picture.height), 1, 32, BI_RGB};
    std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
    bytes.reserve(bytes.size() + picture.rgba.size());
    for (size_t row = picture.height; row-- > 0;) {
        for (size_t at = 4 * row * picture.width; at < 4 * (row + 1) * picture.width; at += 4) {
            for (const size_t channel : {2, 1, 0, 3}) bytes += static_cast<char>(picture.rgba[at + channel]);
        }
    }
    return bytes;
}

}  // namespace

// Programs that keep transparency take the PNG, and the rest take the bitmap.
bool copy_to_clipboard(const ClipboardPicture& picture) {
    constexpr int max_tries = 10;
    HWND owner = CreateWindowW(L"STATIC", L"", 0, 0, 0, 0, 0, HWND_MESSAGE, nullptr, nullptr, nullptr);
    // Another program may be reading it.
    for (int tries = 0; tries < max_tries && OpenClipboard(owner) == 0; ++tries) Sleep(poll_interval_ms);
    const bool is_copied = EmptyClipboard() != 0 && put_on_clipboard(RegisterClipboardFormatW(L"PNG"), picture.png) &&
                           put_on_clipboard(CF_DIB, as_bitmap(picture));
    CloseClipboard();
    DestroyWindow(owner);
    return is_copied;
}

std::optional<std::filesystem::path> choose_file(const FileDialogOptions& options, const std::stop_token& stop) {
    using std::filesystem::path;
    std::wstring filter = path(options.kinds).wstring() + L'\0';
    for (const std::string& extension : options.extensions) filter += L'*' + path(extension).wstring() + L';';
    filter.back() = L'\0';
    for (const wchar_t* part : {L"All files", L"*"}) filter.append(part) += L'\0';
    const path folder = path(options.folder).make_preferred();
    std::wstring file(32768, L'\0');
    OPENFILENAMEW dialog{};
    dialog.lStructSize = sizeof dialog;
    dialog.lpstrFilter = filter.c_str();
    dialog.lpstrFile = file.data();
    dialog.nMaxFile = static_cast<DWORD>(file.size());
    dialog.lpstrInitialDir = folder.c_str();
    dialog.Flags = OFN_FILEMUSTEXIST | OFN_HIDEREADONLY | OFN_NOCHANGEDIR;
    // A thread has no queue for messages until it first looks at one.
    MSG unused{};
    PeekMessageW(&unused, nullptr, 0, 0, PM_NOREMOVE);
    const std::stop_callback close(stop,
                                   [thread = GetCurrentThreadId()] { PostThreadMessageW(thread, WM_QUIT, 0, 0); });
    // Linking this library would load the shell and the print spooler at the start of every command.
    const auto show = Library("comdlg32.dll").find<decltype(&GetOpenFileNameW)>("GetOpenFileNameW");
    if (show == nullptr) return std::nullopt;
    return show(&dialog) != 0 ? path(file.c_str()) : path();
}

// Windows has no program for .cl or .md files until the user installs one.
std::vector<std::vector<std::string>> text_file_openers() {
    return {{"notepad"}};
}

bool start_detached(std::vector<std::string> command, std::chrono::milliseconds patience, const std::stop_token& stop) {
    const PROCESS_INFORMATION child = start_process(command, DETACHED_PROCESS);
    if (child.hProcess == nullptr) return false;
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

}  // namespace gnomon::platform
