// The part of worker.h that Linux and macOS have in common.
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <thread>
#include <utility>

#include "engine/platform/posix.h"
#include "engine/platform/worker_parts.h"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): not on macOS

namespace gnomon::platform {
namespace {

// Where a worker finds its link.
constexpr int socket_descriptor = 3;
constexpr int memory_descriptor = 4;

int link_to_parent = -1;
int captured_output = -1;

/// Moves a descriptor above those that a worker is given, and keeps other children from inheriting it.
int set_aside(int descriptor) {
    const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, memory_descriptor + 1);
    close(descriptor);
    return moved;
}

void* map_shared(int descriptor, size_t bytes) {
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    return memory != MAP_FAILED ? memory : nullptr;
}

/// Returns an error's number, or 0.
int spawn_worker(std::vector<std::string>& command, int socket, int memory, pid_t& child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, standard, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_adddup2(&actions, socket, socket_descriptor);
    posix_spawn_file_actions_adddup2(&actions, memory, memory_descriptor);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    const std::vector<char*> argv = make_argv(command);
    const int error = posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

Exit exit_of(int status) {
    if (!WIFSIGNALED(status)) return {ExitKind::other, "exited with status " + std::to_string(WEXITSTATUS(status))};
    const int signal = WTERMSIG(status);
    if (signal == SIGKILL || signal == SIGTERM) return {ExitKind::killed, "was killed, perhaps for lack of memory"};
    return {signal == SIGSEGV || signal == SIGBUS ? ExitKind::bad_access : ExitKind::other,
            "crashed with signal " + std::to_string(signal)};
}

void handle_crash(int signal, siginfo_t* info, void* context) {
    if (signal == SIGSEGV || signal == SIGBUS)
        stop_at({CrashKind::bad_access, reinterpret_cast<uintptr_t>(info->si_addr), false, is_write_fault(context)});
    stop_at({signal == SIGFPE ? CrashKind::division : signal == SIGABRT ? CrashKind::other : CrashKind::trap});
}

/// Calls `transfer` with the number of bytes done, until it has moved `count` of them.
template <class Function>
bool transfer_all(size_t count, const Function& transfer) {
    for (size_t done = 0; done < count;) {
        const ssize_t moved = transfer(done);
        if (moved == 0 || (moved < 0 && errno != EINTR)) return false;
        if (moved > 0) done += static_cast<size_t>(moved);
    }
    return true;
}

}  // namespace

Link::~Link() {
    if (input_ >= 0) close(static_cast<int>(input_));
    if (shared_ != nullptr) munmap(shared_, shared_bytes_);
}

bool Link::send(const void* bytes, size_t count) const {
    return transfer_all(count, [&](size_t done) {
        return ::send(static_cast<int>(output_), static_cast<const char*>(bytes) + done, count - done, MSG_NOSIGNAL);
    });
}

bool Link::receive(void* bytes, size_t count) const {
    return transfer_all(count, [&](size_t done) {
        return recv(static_cast<int>(input_), static_cast<char*>(bytes) + done, count - done, 0);
    });
}

WorkerProcess::WorkerProcess(std::vector<std::string> command, size_t shared_bytes)
    : Link(shared_bytes), owner_(getpid()) {
    // A worker that inherited another's socket would hide that one's end.
    static std::mutex starting;
    const std::lock_guard lock(starting);
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
        failure_ = std::strerror(errno);
        return;
    }
    input_ = output_ = set_aside(ends[0]);
    const int far_end = set_aside(ends[1]);
    const int memory = set_aside(open_anonymous_file());
    if (ftruncate(memory, static_cast<off_t>(shared_bytes)) == 0) shared_ = map_shared(memory, shared_bytes);
    pid_t child = 0;
    const int error = shared_ == nullptr ? errno : spawn_worker(command, far_end, memory, child);
    close(far_end);
    close(memory);
    if (error == 0) process_ = child;
    if (error != 0) failure_ = std::strerror(error);
}

WorkerProcess::~WorkerProcess() {
    kill();
    finish();
}

void WorkerProcess::kill() {
    // A forked copy of this process must leave the worker alone.
    if (owner_ != getpid()) return;
    const std::lock_guard lock(mutex_);
    if (process_ != 0) ::kill(-static_cast<pid_t>(process_), SIGKILL);
    shutdown(static_cast<int>(input_), SHUT_RDWR);
}

Exit WorkerProcess::finish() {
    if (owner_ != getpid()) return {};
    std::unique_lock lock(mutex_);
    const auto child = static_cast<pid_t>(std::exchange(process_, 0));
    lock.unlock();
    if (child == 0) return {};
    constexpr int max_wait_ms = 2000;
    for (int waited_ms = 0; waited_ms < max_wait_ms; ++waited_ms) {
        int status = 0;
        const pid_t ended = waitpid(child, &status, WNOHANG);
        if (ended != 0) return ended > 0 ? exit_of(status) : Exit{};
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    // A GPU's driver can keep a killed process for as long as its kernel runs.
    ::kill(-child, SIGKILL);
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
    return {};
}

ParentLink::ParentLink(size_t shared_bytes) : Link(shared_bytes), parent_(getppid()) {
    shared_ = map_shared(memory_descriptor, shared_bytes);
    close(memory_descriptor);
    input_ = output_ = link_to_parent = set_aside(socket_descriptor);
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    name_process("gnomon-worker");
}

bool ParentLink::ends_within(std::chrono::milliseconds time) const {
    // A forked copy of the parent keeps the socket open, but this process then gets another parent.
    pollfd hang_up{static_cast<int>(input_), 0, 0};
    return poll(&hang_up, 1, static_cast<int>(time.count())) > 0 || getppid() != parent_;
}

void end_process() {
    // A GPU's driver can take seconds to let the process go, and the parent need not wait for that.
    shutdown(link_to_parent, SHUT_RDWR);
    _exit(1);
}

void lower_priority() {
    constexpr int niceness = 10;
    if (getpriority(PRIO_PROCESS, 0) < niceness) setpriority(PRIO_PROCESS, 0, niceness);
}

double processor_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

// A pipe that does not block drops what it has no room for.
void capture_output() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return;
    for (const int end : ends) fcntl(end, F_SETFL, O_NONBLOCK);
    resize_pipe(ends[1], captured_output_bytes);
    dup2(ends[1], STDOUT_FILENO);
    close(ends[1]);
    captured_output = set_aside(ends[0]);
}

std::string take_captured_output() {
    std::fflush(stdout);
    std::clearerr(stdout);
    std::string text;
    std::array<char, 4096> piece{};
    for (ssize_t bytes = 0; (bytes = read(captured_output, piece.data(), piece.size())) > 0;)
        text.append(piece.data(), static_cast<size_t>(bytes));
    return text;
}

void catch_crashes() {
    struct sigaction action {};
    action.sa_sigaction = handle_crash;
    action.sa_flags = SA_SIGINFO;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) sigaction(signal, &action, nullptr);
}

size_t page_bytes() {
    return static_cast<size_t>(sysconf(_SC_PAGESIZE));
}

std::byte* reserve_pages(size_t bytes) {
    void* start = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return start != MAP_FAILED ? static_cast<std::byte*>(start) : nullptr;
}

bool commit_pages(std::span<std::byte> pages) {
    return mprotect(pages.data(), pages.size(), PROT_READ | PROT_WRITE) == 0;
}

void release_pages(std::span<std::byte> reserved) {
    munmap(reserved.data(), reserved.size());
}

}  // namespace gnomon::platform
