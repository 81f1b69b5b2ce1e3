#include "engine/compute/worker/protocol.h"

namespace gnomon::worker {

bool Message::send(const platform::Link& link) {
    const auto length = static_cast<Length>(bytes_.size() - sizeof(Length));
    std::memcpy(bytes_.data(), &length, sizeof length);
    const bool is_sent = link.send(bytes_.data(), bytes_.size());
    bytes_.resize(sizeof length);
    return is_sent;
}

bool Message::receive(const platform::Link& link) {
    // Far more than any source takes. A worker whose memory is damaged may send anything.
    constexpr Length max_length = 1U << 30U;
    Length length = 0;
    if (!link.receive(&length, sizeof length) || length > max_length) return false;
    next_ = sizeof length;
    bytes_.resize(next_ + length);
    return link.receive(&bytes_[next_], length);
}

void Message::put_one(std::string_view text) {
    put(text.size());
    bytes_ += text;
}

std::string_view Message::take_bytes(size_t count) {
    if (count > bytes_.size() - next_) throw DeviceError("a message of the worker process is damaged", 0);
    next_ += count;
    return std::string_view(bytes_).substr(next_ - count, count);
}

}  // namespace gnomon::worker
