// What Linux and macOS have in common.
#include "engine/platform/posix.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>
#include <utility>

#include "engine/platform/clipboard.h"
#include "engine/platform/editor.h"
#include "engine/platform/files.h"
#include "engine/platform/machine.h"
#include "engine/platform/process.h"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): not on macOS

namespace gnomon::platform {
namespace {

std::string read_until_closed(int descriptor, const std::stop_token& stop) {
    constexpr int poll_interval_ms = 50;
    std::string text;
    std::array<char, 4096> piece{};
    while (!stop.stop_requested()) {
        if (pollfd ready{descriptor, POLLIN, 0}; poll(&ready, 1, poll_interval_ms) <= 0) continue;
        const ssize_t bytes = read(descriptor, piece.data(), piece.size());
        if (bytes <= 0) break;
        text.append(piece.data(), static_cast<size_t>(bytes));
    }
    return text;
}

bool make_pipe(std::array<int, 2>& ends) {
    if (pipe(ends.data()) != 0) return false;
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    return true;
}

}  // namespace

std::vector<char*> make_argv(std::vector<std::string>& command) {
    std::vector<char*> argv(command.size() + 1, nullptr);
    for (size_t i = 0; i < command.size(); ++i) argv[i] = command[i].data();
    return argv;
}

std::optional<std::string> run_dialog_program(std::vector<std::string> command, const std::stop_token& stop) {
    std::vector<char*> argv = make_argv(command);
    std::array<int, 2> ends{};
    if (!make_pipe(ends)) return {};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child = 0;
    const bool has_started = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    std::string text = has_started ? read_until_closed(ends[0], stop) : "";
    close(ends[0]);
    if (!has_started) return {};
    if (stop.stop_requested()) kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    if (text.ends_with('\n')) text.pop_back();
    if (status == 0) return text;
    return WIFEXITED(status) && WEXITSTATUS(status) == 1 ? std::optional<std::string>("") : std::nullopt;
}

bool start_detached(std::vector<std::string> command, std::chrono::milliseconds patience, const std::stop_token& stop) {
    std::vector<char*> argv = make_argv(command);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    pid_t child = 0;
    const bool has_started = posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ) == 0;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (!has_started) return false;
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!stop.stop_requested() && std::chrono::steady_clock::now() < deadline) {
        if (int status = 0; waitpid(child, &status, WNOHANG) != 0) return status == 0;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();  // so that it leaves no zombie
    return true;
}

std::FILE* open_file(const std::filesystem::path& path, const char* mode) {
    return std::fopen(path.c_str(), mode);
}

bool seek_file(std::FILE* file, uint64_t position) {
    return fseeko(file, static_cast<off_t>(position), SEEK_SET) == 0;
}

bool sync_file(std::FILE* file) {
    return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    return error;
}

FileStamp stamp_of(const std::filesystem::path& path) {
    std::error_code missing;
    const FileStamp stamp{
        static_cast<int64_t>(std::filesystem::last_write_time(path, missing).time_since_epoch().count()),
        std::filesystem::file_size(path, missing)};
    return missing ? FileStamp() : stamp;
}

void close_descriptor(int descriptor) {
    close(descriptor);
}

bool is_writable(const std::filesystem::path& path) {
    return access(path.c_str(), W_OK) == 0;
}

std::filesystem::path make_private_folder() {
    std::error_code error;
    std::string name = std::filesystem::temp_directory_path(error) / "gnomon-XXXXXX";
    return !error && mkdtemp(name.data()) != nullptr ? name : "";
}

FolderLock::FolderLock(const std::filesystem::path& folder) : handle_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (handle_ >= 0) flock(static_cast<int>(handle_), LOCK_EX);
}

FolderLock::FolderLock(const std::filesystem::path& folder, std::try_to_lock_t /*tag*/)
    : handle_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)),
      is_taken_(handle_ >= 0 && flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {}

FolderLock::~FolderLock() {
    if (handle_ >= 0) close(static_cast<int>(handle_));
}

void prepare_console() {}

void leave_own_console() {}

void show_last_words(const std::string& /*text*/) {}

void find_time_zones() {}

bool has_opencl_loader() {
    return true;
}

void* opencl_function(const char* name) {
    return dlsym(RTLD_DEFAULT, name);
}

bool messages_go_to_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

void set_variable(const char* name, const std::string& value) {
    setenv(name, value.c_str(), 1);
}

void unset_variable(const char* name) {
    unsetenv(name);
}

void set_default_variable(const char* name, const std::string& value) {
    setenv(name, value.c_str(), 0);
}

size_t thread_stack_bytes() {
    constexpr size_t when_unlimited = size_t{2} << 20U;
    rlimit limit{};
    return getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : when_unlimited;
}

void serve_trial(const std::function<void()>& work) {
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGXCPU}) std::signal(signal, SIG_DFL);
    close(STDERR_FILENO);
    try {
        work();
    } catch (...) {
        // An exception is not a crash.
    }
    _exit(0);
}

Ending try_in_isolation(const std::function<void()>& work, const std::vector<std::string>& /*command*/,
                        unsigned processor_seconds, const std::function<void()>& meanwhile) {
    std::unique_lock lock(fork_mutex());
    const pid_t child = fork();
    lock.unlock();
    if (child < 0) return Ending::not_tried;
    if (child == 0) {
        const rlimit seconds{processor_seconds, processor_seconds + 1};
        setrlimit(RLIMIT_CPU, &seconds);
        serve_trial(work);
    }
    int status = 0;
    try {
        while (waitpid(child, &status, WNOHANG) == 0) {
            meanwhile();
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    } catch (...) {
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
        throw;
    }
    if (!WIFSIGNALED(status)) return Ending::returned;
    return WTERMSIG(status) == SIGXCPU ? Ending::out_of_time : Ending::crashed;
}

bool copy_to_clipboard(const ClipboardPicture& picture) {
    for (const std::vector<std::string>& command : clipboard_image_commands()) {
        PipedProcess copier(command, "/dev/null");
        if (copier.has_started() && copier.feed(picture.png.data(), picture.png.size()) && copier.finish()) return true;
    }
    return false;
}

PipedProcess::PipedProcess(std::vector<std::string> command, const std::filesystem::path& log) {
    std::vector<char*> argv = make_argv(command);
    std::array<int, 2> ends{};
    if (!make_pipe(ends)) return;
    resize_pipe(ends[1], 1 << 20);  // a frame then takes fewer turns of the two processes
    std::signal(SIGPIPE, SIG_IGN);  // otherwise the child's failure would kill this process silently
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t child = 0;
    if (posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ) == 0) input_ = fdopen(ends[1], "w");
    process_ = child;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (input_ == nullptr) close(ends[1]);
}

bool PipedProcess::finish() {
    if (input_ == nullptr) return false;
    std::fclose(std::exchange(input_, nullptr));
    int status = 0;
    return waitpid(static_cast<pid_t>(process_), &status, 0) > 0 && status == 0;
}

std::string module_name(const std::string& name) {
    return "lib" + name + ".so";
}

Library::Library(const std::string& name)
    : handle_(dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL)), failure_(handle_ == nullptr ? dlerror() : "") {}

void* Library::address_of(const char* name) const {
    return handle_ != nullptr ? dlsym(handle_, name) : nullptr;
}

}  // namespace gnomon::platform
