#pragma once

#include <deque>
#include <functional>
#include <future>

namespace gnomon {

/// Writes pictures on other threads while the next ones are traced. The destructor waits for the writes under way.
class WriteQueue {
public:
    /// The most memory that the pictures being written may hold, unless a single one is larger.
    static constexpr size_t max_bytes = size_t{32} << 20U;

    /// With a `max_writes` of 1, the writes run in the order in which they are added.
    explicit WriteQueue(size_t max_writes) : max_writes_(max_writes) {}

    /// Starts a write that holds so many bytes, once there is room for it. One that is larger than `max_bytes` is done
    /// before this returns. Throws the error of the earliest write that is known to have failed.
    void add(size_t bytes, std::function<void()> write);
    /// Waits for all writes, and throws the error of the earliest that failed.
    void finish();

private:
    struct Write {
        size_t bytes;
        std::future<void> done;
    };

    void finish_oldest();

    size_t max_writes_;
    size_t bytes_ = 0;
    std::deque<Write> writes_;
};

}  // namespace gnomon
