// Windows' part of worker.h, and the trials of process.h.
#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "engine/platform/process.h"
#include "engine/platform/win32.h"
#include "engine/platform/worker_parts.h"

namespace gnomon::platform {
namespace {

/// The exit code of a trial that did not crash. It is not 0, because Wine reports 0 after a stack overflow.
constexpr DWORD trial_passed = 100;

HANDLE captured_output = nullptr;

/// Puts a suspended child in a new job object, resumes the child, and returns the job. Closing the job's handle kills
/// the child, so the child never outlives this process.
HANDLE resume_in_job(const PROCESS_INFORMATION& child) {
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, child.hProcess);
    ResumeThread(child.hThread);
    CloseHandle(child.hThread);
    return job;
}

double processor_seconds_of(HANDLE process) {
    std::array<FILETIME, 4> times{};
    GetProcessTimes(process, &times[0], &times[1], &times[2], &times[3]);
    const auto seconds = [](FILETIME time) { return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) * 1e-7; };
    return seconds(times[2]) + seconds(times[3]);
}

LONG WINAPI handle_crash(EXCEPTION_POINTERS* exception) {
    const EXCEPTION_RECORD& record = *exception->ExceptionRecord;
    switch (record.ExceptionCode) {
        case EXCEPTION_ACCESS_VIOLATION:
            stop_at(
                {CrashKind::bad_access, record.ExceptionInformation[1], false, record.ExceptionInformation[0] == 1});
        case EXCEPTION_STACK_OVERFLOW: stop_at({CrashKind::bad_access, 0, true});
        case EXCEPTION_INT_DIVIDE_BY_ZERO: stop_at({CrashKind::division});
        case EXCEPTION_ILLEGAL_INSTRUCTION: stop_at({CrashKind::trap});
        default: stop_at({CrashKind::other});
    }
}

}  // namespace

std::string own_executable() {
    std::string path(32768, '\0');
    path.resize(GetModuleFileNameA(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

Link::~Link() {
    for (const intptr_t end : {input_, output_}) {
        if (end != -1) CloseHandle(as_handle(end));
    }
    if (shared_ != nullptr) UnmapViewOfFile(shared_);
}

bool Link::send(const void* bytes, size_t count) const {
    DWORD written = 0;
    return WriteFile(as_handle(output_), bytes, static_cast<DWORD>(count), &written, nullptr) != 0 && written == count;
}

bool Link::receive(void* bytes, size_t count) const {
    DWORD moved = 0;
    for (size_t done = 0; done < count; done += moved) {
        char* const rest = static_cast<char*>(bytes) + done;
        if (ReadFile(as_handle(input_), rest, static_cast<DWORD>(count - done), &moved, nullptr) == 0) return false;
    }
    return true;
}

WorkerProcess::WorkerProcess(std::vector<std::string> command, size_t shared_bytes) : Link(shared_bytes) {
    // The link is named in this process's own environment meanwhile.
    static std::mutex starting;
    const std::lock_guard lock(starting);
    constexpr DWORD pipe_bytes = 1U << 18U;
    std::array<HANDLE, 2> calls{};
    std::array<HANDLE, 2> replies{};
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    HANDLE memory = CreateFileMappingW(INVALID_HANDLE_VALUE, &inherited, PAGE_READWRITE, 0,
                                       static_cast<DWORD>(shared_bytes), nullptr);
    if (memory != nullptr && CreatePipe(&calls[0], &calls[1], &inherited, pipe_bytes) != 0 &&
        CreatePipe(&replies[0], &replies[1], &inherited, pipe_bytes) != 0) {
        input_ = reinterpret_cast<intptr_t>(replies[0]);
        output_ = reinterpret_cast<intptr_t>(calls[1]);
        shared_ = MapViewOfFile(memory, FILE_MAP_ALL_ACCESS, 0, 0, shared_bytes);
    }
    // A wrapper passes the environment and inherited handles on.
    const std::string handles = std::to_string(reinterpret_cast<intptr_t>(calls[0])) + ' ' +
                                std::to_string(reinterpret_cast<intptr_t>(replies[1])) + ' ' +
                                std::to_string(reinterpret_cast<intptr_t>(memory));
    SetEnvironmentVariableA("GNOMON_WORKER_LINK", handles.c_str());
    const PROCESS_INFORMATION child = shared_ == nullptr ? PROCESS_INFORMATION{}
                                                         : start_process(command, CREATE_SUSPENDED | DETACHED_PROCESS,
                                                                         {.others = {calls[0], replies[1], memory}});
    if (child.hProcess != nullptr) {
        owner_ = reinterpret_cast<intptr_t>(resume_in_job(child));
        process_ = reinterpret_cast<intptr_t>(child.hProcess);
    } else {
        failure_ = last_error_text();
    }
    SetEnvironmentVariableA("GNOMON_WORKER_LINK", nullptr);
    for (HANDLE far_end : {calls[0], replies[1], memory}) {
        if (far_end != nullptr) CloseHandle(far_end);
    }
}

WorkerProcess::~WorkerProcess() {
    kill();
    finish();
    if (owner_ != 0) CloseHandle(as_handle(owner_));
}

void WorkerProcess::kill() {
    if (owner_ != 0) TerminateJobObject(as_handle(owner_), 1);
}

Exit WorkerProcess::finish() {
    const std::lock_guard lock(mutex_);
    if (process_ == 0) return {};
    constexpr DWORD max_wait_ms = 2000;
    DWORD status = 1;
    if (WaitForSingleObject(as_handle(process_), max_wait_ms) == WAIT_OBJECT_0)
        GetExitCodeProcess(as_handle(process_), &status);
    kill();
    CloseHandle(as_handle(process_));
    process_ = 0;
    const bool is_bad_access = status == EXCEPTION_ACCESS_VIOLATION || status == EXCEPTION_STACK_OVERFLOW;
    return {is_bad_access ? ExitKind::bad_access : ExitKind::other, "exited with status " + std::to_string(status)};
}

ParentLink::ParentLink(size_t shared_bytes) : Link(shared_bytes) {
    char* handles = std::getenv("GNOMON_WORKER_LINK");
    if (handles == nullptr) return;
    const auto next = [&] {
        const auto value = static_cast<intptr_t>(std::strtoll(handles, &handles, 10));
        SetHandleInformation(as_handle(value), HANDLE_FLAG_INHERIT, 0);
        return value;
    };
    input_ = next();
    output_ = next();
    shared_ = MapViewOfFile(as_handle(next()), FILE_MAP_ALL_ACCESS, 0, 0, shared_bytes);
}

// The parent's job ends this process.
bool ParentLink::ends_within(std::chrono::milliseconds time) const {
    Sleep(static_cast<DWORD>(time.count()));
    return false;
}

void end_process() {
    for (;;) TerminateProcess(GetCurrentProcess(), 1);
}

void lower_priority() {
    SetPriorityClass(GetCurrentProcess(), BELOW_NORMAL_PRIORITY_CLASS);
}

bool confine_to(const std::filesystem::path& /*folder*/) {
    return false;
}

double processor_seconds() {
    return processor_seconds_of(GetCurrentProcess());
}

void serve_trial(const std::function<void()>& work) {
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    std::signal(SIGABRT, [](int) { end_process(); });
    try {
        work();
    } catch (...) {
        // An exception is not a crash.
    }
    for (;;) TerminateProcess(GetCurrentProcess(), trial_passed);
}

Ending try_in_isolation(const std::function<void()>& /*work*/, const std::vector<std::string>& command,
                        unsigned processor_seconds, const std::function<void()>& meanwhile) {
    if (command.empty()) return Ending::not_tried;
    const PROCESS_INFORMATION child = start_process(command, CREATE_SUSPENDED | DETACHED_PROCESS);
    if (child.hProcess == nullptr) return Ending::not_tried;
    using Owner = std::unique_ptr<void, decltype(&CloseHandle)>;
    const Owner process(child.hProcess, CloseHandle);
    const Owner job(resume_in_job(child), CloseHandle);
    constexpr DWORD poll_interval_ms = 20;
    while (WaitForSingleObject(process.get(), poll_interval_ms) == WAIT_TIMEOUT) {
        meanwhile();
        if (processor_seconds_of(process.get()) > processor_seconds) return Ending::out_of_time;
    }
    DWORD status = 1;
    GetExitCodeProcess(process.get(), &status);
    return status == trial_passed ? Ending::returned : Ending::crashed;
}

// A pipe that does not block drops what it has no room for.
void capture_output() {
    HANDLE writing = nullptr;
    if (CreatePipe(&captured_output, &writing, nullptr, captured_output_bytes) == 0) return;
    DWORD mode = PIPE_NOWAIT;
    SetNamedPipeHandleState(writing, &mode, nullptr, nullptr);
    SetStdHandle(STD_OUTPUT_HANDLE, writing);
    if (std::freopen("NUL", "wb", stdout) != nullptr)
        _dup2(_open_osfhandle(reinterpret_cast<intptr_t>(writing), _O_BINARY), _fileno(stdout));
}

std::string take_captured_output() {
    std::fflush(stdout);
    std::clearerr(stdout);
    DWORD bytes = 0;
    if (PeekNamedPipe(captured_output, nullptr, 0, nullptr, &bytes, nullptr) == 0 || bytes == 0) return {};
    std::string text(bytes, '\0');
    ReadFile(captured_output, text.data(), bytes, &bytes, nullptr);
    text.resize(bytes);
    return text;
}

void catch_crashes() {
    SetUnhandledExceptionFilter(handle_crash);
    std::signal(SIGABRT, [](int) { stop_at({CrashKind::other}); });
}

size_t page_bytes() {
    SYSTEM_INFO system{};
    GetSystemInfo(&system);
    return system.dwPageSize;
}

std::byte* reserve_pages(size_t bytes) {
    return static_cast<std::byte*>(VirtualAlloc(nullptr, bytes, MEM_RESERVE, PAGE_NOACCESS));
}

bool commit_pages(std::span<std::byte> pages) {
    return VirtualAlloc(pages.data(), pages.size(), MEM_COMMIT, PAGE_READWRITE) != nullptr;
}

void release_pages(std::span<std::byte> reserved) {
    VirtualFree(reserved.data(), 0, MEM_RELEASE);
}

}  // namespace gnomon::platform
