// What Linux and macOS have in common.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "platform/files.h"
#include "platform/process.h"

namespace gnomon::platform {
namespace {

[[noreturn]] void run_as_child(const std::function<void()>& work, unsigned processor_seconds) {
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    const rlimit seconds{processor_seconds, processor_seconds + 1};
    setrlimit(RLIMIT_CPU, &seconds);
    for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGXCPU}) std::signal(signal, SIG_DFL);
    close(STDERR_FILENO);
    try {
        work();
    } catch (...) {
        // That is no crash.
    }
    _exit(0);
}

}  // namespace

std::FILE* open_file(const std::filesystem::path& path, const char* mode) {
    return std::fopen(path.c_str(), mode);
}

bool sync_file(std::FILE* file) {
    return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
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

FolderLock::~FolderLock() {
    if (handle_ >= 0) close(static_cast<int>(handle_));
}

void prepare_console() {}

bool messages_go_to_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

void set_default_variable(const char* name, const std::string& value) {
    setenv(name, value.c_str(), 0);
}

size_t thread_stack_bytes() {
    constexpr size_t when_unlimited = size_t{2} << 20U;
    rlimit limit{};
    return getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : when_unlimited;
}

Ending try_in_isolation(const std::function<void()>& work, unsigned processor_seconds,
                        const std::function<void()>& meanwhile) {
    const pid_t child = fork();
    if (child < 0) return Ending::not_tried;
    if (child == 0) run_as_child(work, processor_seconds);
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

Library::Library(const std::string& name)
    : handle_(dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL)), failure_(handle_ == nullptr ? dlerror() : "") {}

void* Library::address_of(const char* name) const {
    return handle_ != nullptr ? dlsym(handle_, name) : nullptr;
}

}  // namespace gnomon::platform
