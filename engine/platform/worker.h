#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

// What it takes to run kernels in a child process, the worker, and to learn why that crashed.
namespace gnomon::platform {

/// A path that starts this program. On Linux it holds even after the file has been replaced or removed.
std::string own_executable();

/// One end of the link between a process and its worker: a stream of bytes each way, and memory that both see.
class Link {
public:
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    // Both wait until all bytes have passed, and return false if the other process is gone.
    bool send(const void* bytes, size_t count) const;
    bool receive(void* bytes, size_t count) const;
    /// It starts as zeros. It is null if the link could not be made.
    void* shared_memory() const { return shared_; }

protected:
    explicit Link(size_t shared_bytes) : shared_bytes_(shared_bytes) {}
    ~Link();

    intptr_t input_ = -1;
    intptr_t output_ = -1;
    void* shared_ = nullptr;
    size_t shared_bytes_;
};

enum class ExitKind : uint8_t { other, bad_access, killed };

struct Exit {
    ExitKind kind = ExitKind::other;
    std::string text = "has ended";  ///< such as "exited with status 1"
};

/// A worker, found on the PATH. It has no standard input or output, and Ctrl-C does not reach it.
class WorkerProcess : public Link {
public:
    WorkerProcess(std::vector<std::string> command, size_t shared_bytes);
    ~WorkerProcess();

    /// Why it did not start, or an empty string if it did.
    const std::string& failure() const { return failure_; }
    /// Any thread may call this. It ends every `send` and `receive`.
    void kill();
    /// Waits a moment for the process to end, and kills it if it does not.
    Exit finish();

private:
    std::string failure_;
    std::mutex mutex_;
    intptr_t process_ = 0;  ///< 0 once it has been waited for
    intptr_t owner_ = 0;    ///< the process that started it, or on Windows the job that holds it
};

/// The worker's end of the link.
class ParentLink : public Link {
public:
    explicit ParentLink(size_t shared_bytes);
    /// Waits that long at most, and returns whether the parent is gone.
    bool ends_within(std::chrono::milliseconds time) const;

private:
    [[maybe_unused]] intptr_t parent_ = 0;
};

/// Ends this process at once, without destructors.
[[noreturn]] void end_process();
void lower_priority();
/// Keeps the calling thread, and all that it starts, from writing files outside the folder, from opening sockets, and
/// from tampering with other processes. Returns false if the system cannot do all of that.
bool confine_to(const std::filesystem::path& folder);
/// The time that all threads of this process have run.
double processor_seconds();

/// Keeps what this process writes to standard output. What exceeds a megabyte, or less on some systems, is dropped.
void capture_output();
std::string take_captured_output();

enum class CrashKind : uint8_t { bad_access, division, trap, other };

struct Crash {
    CrashKind kind = CrashKind::other;
    uintptr_t address = 0;  ///< of a bad access
    bool is_near_stack = false;
    std::optional<bool> is_write;
};

/// From now on a thread that crashes only stops, so that another can look at `first_crash` and end the process. A
/// thread that has no stack left still ends the process, as `ExitKind::bad_access`.
void catch_crashes();
std::optional<Crash> first_crash();

/// Whole pages between two ranges that no access may touch. Where address space allows, those are so wide that no
/// 32-bit index of a `float4` reaches beyond them.
class GuardedPages {
public:
    explicit GuardedPages(size_t min_bytes);
    ~GuardedPages();
    GuardedPages(const GuardedPages&) = delete;
    GuardedPages& operator=(const GuardedPages&) = delete;

    /// It is empty if there is not enough memory.
    std::span<std::byte> bytes() const { return usable_; }
    /// Whether the address is in the pages or their guards. The far ends do not count, since what runs over from a
    /// neighbouring mapping lands there.
    bool guards(uintptr_t address) const;

private:
    std::span<std::byte> all_;
    std::span<std::byte> usable_;
};

}  // namespace gnomon::platform
