#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>

namespace gnomon {

/// The times of the latest frames. It holds a bounded number, however long the window stays open.
class FrameHistory {
public:
    struct Entry {
        double ms = 0;
        bool full_size = true;
    };
    static constexpr size_t capacity = 10'000;

    void add(Entry entry);

    /// Oldest first.
    const std::deque<Entry>& entries() const { return entries_; }
    /// Counts every frame that was ever added, also those no longer held.
    uint64_t count() const { return count_; }
    /// The median time of the full-size frames among the `latest`, or 0 if there are none.
    double median_ms(size_t latest = capacity) const;

private:
    std::deque<Entry> entries_;
    uint64_t count_ = 0;
};

}  // namespace gnomon
