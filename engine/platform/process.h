#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace gnomon::platform {

/// Makes the terminal take UTF-8 and ANSI escapes.
void prepare_console();

bool messages_go_to_terminal();

/// Sets an environment variable, unless the user has.
void set_default_variable(const char* name, const std::string& value);

/// Of a thread that a driver starts.
size_t thread_stack_bytes();

/// Hands back to the system what the allocator has kept of freed memory.
void return_free_memory();

enum class Ending : uint8_t { returned, crashed, out_of_time, not_tried };

/// Runs `work` where a crash harms nothing, and where nothing that it does to memory lasts. `meanwhile` is called again
/// and again, and ends the trial if it throws. A system that cannot copy a process tries nothing.
Ending try_in_isolation(const std::function<void()>& work, unsigned processor_seconds,
                        const std::function<void()>& meanwhile);

/// A program from the PATH that reads what it is fed, and writes its messages to a file. Ctrl-C does not reach it.
class FedProgram {
public:
    FedProgram(std::vector<std::string> command, const std::filesystem::path& log);
    /// Waits for it.
    ~FedProgram() { finish(); }
    FedProgram(const FedProgram&) = delete;
    FedProgram& operator=(const FedProgram&) = delete;

    bool has_started() const { return input_ != nullptr; }
    /// False if it reads no more.
    bool feed(const void* bytes, size_t count) { return std::fwrite(bytes, 1, count, input_) == count; }
    /// Ends its input, waits for it, and says whether it succeeded.
    bool finish();

private:
    std::FILE* input_ = nullptr;
    [[maybe_unused]] intptr_t process_ = 0;
};

/// A shared library. It stays loaded for good, since drivers leave threads and callbacks behind.
class Library {
public:
    explicit Library(const std::string& name);

    /// Why it does not load. Empty if it does.
    const std::string& failure() const { return failure_; }

    /// Null if there is none.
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
