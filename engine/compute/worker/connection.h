#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>

#include "engine/compute/isolation.h"
#include "engine/compute/worker/protocol.h"

namespace gnomon::worker {

/// A worker, as its parent sees it. Any number of threads may call it at once. Once the worker has ended, every call
/// that wants a reply throws the reason.
class Connection {
public:
    Connection(const std::vector<std::string>& command, const Isolation& isolation, std::string device_name);

    /// Adds a call to those that the next `flush` or `ask` sends.
    template <class... Arguments>
    void post(Call call, const Arguments&... arguments) {
        const std::lock_guard lock(sending_);
        outgoing_.put(call, Ticket{0}, arguments...);
    }
    void flush();

    /// Sends a call, and returns the reply that holds its result.
    template <class... Arguments>
    Message ask(Call call, const Arguments&... arguments) {
        std::unique_lock lock(sending_);
        const Ticket ticket = ++last_ticket_;
        outgoing_.put(call, ticket, arguments...);
        outgoing_.send(process_);
        lock.unlock();
        return result_in(await(ticket));
    }

    std::span<std::byte> transfer_memory() const { return shared_memory_of(process_).transfer; }
    /// Kills the worker.
    void stop();

private:
    static Message result_in(Message reply);
    Message await(Ticket ticket);
    std::exception_ptr cause_of_end();

    platform::WorkerProcess process_;
    std::string device_name_;
    double time_limit_s_;
    std::atomic<bool> is_stopped_ = false;

    std::mutex sending_;
    Message outgoing_;
    Ticket last_ticket_ = 0;

    /// One of the waiting threads reads for all of them.
    std::mutex receiving_;
    std::condition_variable received_;
    bool has_reader_ = false;
    std::map<Ticket, Message> replies_;
    std::exception_ptr failure_;

    std::optional<std::stop_callback<std::function<void()>>> on_stop_;
};

}  // namespace gnomon::worker
