// Windows' part of process.h.
#include <fcntl.h>
#include <io.h>

#include <array>
#include <cstdlib>

#include "engine/platform/process.h"
#include "engine/platform/win32.h"

namespace gnomon::platform {
namespace {

/// Quotes each word as the C runtime expects: backslashes are doubled only before a quote.
std::string command_line_of(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& word : command) {
        line += line.empty() ? "\"" : " \"";
        size_t backslashes = 0;
        for (const char letter : word) {
            if (letter == '"') line.append(backslashes + 1, '\\');
            backslashes = letter == '\\' ? backslashes + 1 : 0;
            line += letter;
        }
        line.append(backslashes, '\\') += '"';
    }
    return line;
}

/// A batch file is never found, since cmd.exe would read its arguments as commands.
std::wstring find_program(std::filesystem::path name) {
    if (_wcsicmp(name.extension().c_str(), L".exe") != 0) name += L".exe";
    std::wstring found(32768, 0);
    const std::filesystem::path folders = path_in(L"PATH");
    found.resize(SearchPathW(folders.empty() ? L";" : folders.c_str(), name.make_preferred().c_str(), nullptr,
                             static_cast<DWORD>(found.size()), found.data(), nullptr));
    return found;
}

/// Explorer makes a console for a program that it starts, which then has it alone.
bool is_alone_in_console() {
    std::array<DWORD, 2> processes{};
    return GetConsoleProcessList(processes.data(), processes.size()) == 1;
}

bool has_left_console = false;

}  // namespace

PROCESS_INFORMATION start_process(const std::vector<std::string>& command, DWORD flags, ChildHandles handles) {
    PROCESS_INFORMATION child{};
    const std::wstring program = find_program(command.front());
    if (program.empty()) return child;
    std::vector<HANDLE>& inherited = handles.others;
    inherited.insert(inherited.end(), {handles.input, handles.output});
    std::erase(inherited, nullptr);

    SIZE_T bytes = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
    std::vector<std::byte> attributes(bytes);
    STARTUPINFOEXW start{};
    start.StartupInfo.cb = sizeof start;
    start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    start.StartupInfo.hStdInput = handles.input;
    start.StartupInfo.hStdOutput = start.StartupInfo.hStdError = handles.output;
    start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &bytes);
    if (!inherited.empty()) {
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(),
                                  inherited.size() * sizeof(HANDLE), nullptr, nullptr);
    }
    std::wstring line = std::filesystem::path(command_line_of(command));
    // A process group of its own keeps Ctrl-C from it.
    CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, inherited.empty() ? FALSE : TRUE,
                   flags | CREATE_NEW_PROCESS_GROUP | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr,
                   &start.StartupInfo, &child);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    return child;
}

void prepare_console() {
    // The console outlives this process.
    static const UINT former_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(nullptr);
        SetConsoleOutputCP(former_code_page);
    });
    for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
        if (DWORD mode = 0; GetConsoleMode(GetStdHandle(stream), &mode) != 0)
            SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    // Output that goes to a file has the same bytes as on other systems.
    for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

void leave_own_console() {
    DWORD mode = 0;
    if (GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) == 0 || !is_alone_in_console()) return;
    for (std::FILE* stream : {stdout, stderr}) {
        if (_isatty(_fileno(stream)) != 0) std::freopen("NUL", "wb", stream);
    }
    has_left_console = FreeConsole() != 0;
}

void show_last_words(const std::string& text) {
    if (has_left_console) MessageBoxA(nullptr, text.c_str(), "Gnomon", MB_ICONERROR);
}

bool messages_go_to_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0 &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void set_variable(const char* name, const std::string& value) {
    _putenv_s(name, value.c_str());
}

void unset_variable(const char* name) {
    _putenv_s(name, "");
}

void set_default_variable(const char* name, const std::string& value) {
    if (std::getenv(name) == nullptr) set_variable(name, value);
}

// A thread gets what the program's header asks for.
size_t thread_stack_bytes() {
    const auto* const program = reinterpret_cast<const char*>(GetModuleHandleW(nullptr));
    const LONG header = reinterpret_cast<const IMAGE_DOS_HEADER*>(program)->e_lfanew;
    return reinterpret_cast<const IMAGE_NT_HEADERS*>(program + header)->OptionalHeader.SizeOfStackReserve;
}

void return_free_memory() {}

PipedProcess::PipedProcess(std::vector<std::string> command, const std::filesystem::path& log) {
    constexpr DWORD pipe_bytes = 1U << 20U;
    SECURITY_ATTRIBUTES inheritable{sizeof inheritable, nullptr, TRUE};
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    if (CreatePipe(&reading, &writing, &inheritable, pipe_bytes) == 0) return;
    HANDLE output = CreateFileW(log.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, &inheritable,
                                CREATE_ALWAYS, 0, nullptr);
    if (const PROCESS_INFORMATION child = start_process(command, CREATE_NO_WINDOW, {reading, output});
        child.hProcess != nullptr) {
        CloseHandle(child.hThread);
        process_ = reinterpret_cast<intptr_t>(child.hProcess);
        input_ = _fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(writing), 0), "wb");
    } else {
        CloseHandle(writing);
    }
    CloseHandle(reading);
    CloseHandle(output);
}

bool PipedProcess::finish() {
    if (input_ == nullptr) return false;
    std::fclose(std::exchange(input_, nullptr));
    DWORD status = 1;
    WaitForSingleObject(as_handle(process_), INFINITE);
    GetExitCodeProcess(as_handle(process_), &status);
    CloseHandle(as_handle(process_));
    return status == 0;
}

std::string module_name(const std::string& name) {
    return name + ".dll";
}

// The working folder is not searched.
Library::Library(const std::string& name)
    : handle_(LoadLibraryExW(std::filesystem::path(name).c_str(), nullptr,
                             LOAD_LIBRARY_SEARCH_DEFAULT_DIRS |
                                 (std::filesystem::path(name).is_absolute() ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0))) {
    if (handle_ == nullptr) failure_ = last_error_text().insert(0, name + ": ");
}

void* Library::address_of(const char* name) const {
    return handle_ != nullptr ? reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name)) : nullptr;
}

}  // namespace gnomon::platform
