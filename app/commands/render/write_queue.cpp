#include "app/commands/render/write_queue.h"

#include "engine/support/futures.h"

namespace gnomon {

void WriteQueue::add(size_t bytes, std::function<void()> write) {
    while (!writes_.empty() &&
           (is_ready(writes_.front().done) || writes_.size() >= max_writes_ || bytes_ + bytes > max_bytes))
        finish_oldest();
    if (bytes > max_bytes) return write();
    // A future keeps its function until it is destroyed, so the picture is freed here, as soon as it is written.
    const auto run = [](const std::function<void()> own) { own(); };  // NOLINT(performance-unnecessary-value-param)
    writes_.push_back({bytes, std::async(std::launch::async, run, std::move(write))});
    bytes_ += bytes;
}

void WriteQueue::finish() {
    while (!writes_.empty()) finish_oldest();
}

void WriteQueue::finish_oldest() {
    Write oldest = std::move(writes_.front());
    writes_.pop_front();
    bytes_ -= oldest.bytes;
    oldest.done.get();
}

}  // namespace gnomon
