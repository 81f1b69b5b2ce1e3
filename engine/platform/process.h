#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

namespace gnomon::platform {

/// Makes the terminal take UTF-8 and ANSI escapes.
void prepare_console();

/// Closes a console that was opened for this program alone, as Windows opens one at a double click.
void leave_own_console();
/// After that, shows why the program ends in a message box. It does nothing where there is a console.
void show_last_words(const std::string& text);

bool messages_go_to_terminal();

void set_variable(const char* name, const std::string& value);
void unset_variable(const char* name);
/// Sets an environment variable, unless it is already set.
void set_default_variable(const char* name, const std::string& value);

/// The stack size of a thread that a driver starts.
size_t thread_stack_bytes();

/// Returns the freed memory that the allocator has kept to the system.
void return_free_memory();

enum class Ending : uint8_t { returned, crashed, out_of_time, not_tried };

/// `try_in_isolation` forks only while it holds this. A thread holds it while it loads libraries, because the forked
/// process would inherit the dynamic loader's locks without the thread that releases them.
inline std::mutex& fork_mutex() {
    static std::mutex mutex;
    return mutex;
}

/// Runs `work` in a forked process, where a crash does no harm and changes to memory do not last. `meanwhile` is called
/// repeatedly, and ends the trial if it throws. A system without fork starts `command` instead, which must hand the
/// same work to `serve_trial`. With an empty `command`, such a system runs nothing.
Ending try_in_isolation(const std::function<void()>& work, const std::vector<std::string>& command,
                        unsigned processor_seconds, const std::function<void()>& meanwhile);
/// Runs `work` and ends this process. An exception counts as success. A crash leaves no dump or message.
[[noreturn]] void serve_trial(const std::function<void()>& work);

/// A child process, found on the PATH, that reads from a pipe and writes its messages to a file. Ctrl-C does not reach
/// it.
class PipedProcess {
public:
    PipedProcess(std::vector<std::string> command, const std::filesystem::path& log);
    /// Waits for the process to end.
    ~PipedProcess() { finish(); }
    PipedProcess(const PipedProcess&) = delete;
    PipedProcess& operator=(const PipedProcess&) = delete;

    bool has_started() const { return input_ != nullptr; }
    /// Writes to the process's standard input. Returns false if the process no longer reads.
    bool feed(const void* bytes, size_t count) { return std::fwrite(bytes, 1, count, input_) == count; }
    /// Closes the process's input, waits for it to end, and returns whether it succeeded.
    bool finish();

private:
    std::FILE* input_ = nullptr;
    [[maybe_unused]] intptr_t process_ = 0;
};

/// The file name that CMake gives to a module of that name.
std::string module_name(const std::string& name);

/// A shared library. It is never unloaded, because drivers leave threads and callbacks behind.
class Library {
public:
    explicit Library(const std::string& name);

    /// Why the library failed to load, or an empty string if it loaded.
    const std::string& failure() const { return failure_; }

    /// Looks up a function, and returns null if there is none.
    template <class Function>
    Function find(const char* name) const {
        return reinterpret_cast<Function>(address_of(name));
    }

private:
    void* address_of(const char* name) const;

    void* handle_;
    std::string failure_;
};

}  // namespace gnomon::platform
