#include "engine/compute/worker/connection.h"

namespace gnomon::worker {

Connection::Connection(const std::vector<std::string>& command, const Isolation& isolation, std::string device_name)
    : process_(command, sizeof(SharedMemory)),
      device_name_(std::move(device_name)),
      time_limit_s_(isolation.time_limit_s) {
    if (!process_.failure().empty())
        fail("cannot start {} as a worker process: {}", command.front(), process_.failure());
    on_stop_.emplace(isolation.stop, [this] { stop(); });
}

void Connection::flush() {
    const std::lock_guard lock(sending_);
    outgoing_.send(process_);
}

void Connection::stop() {
    is_stopped_ = true;
    process_.kill();
}

Message Connection::result_in(Message reply) {
    const auto outcome = reply.take<Outcome>();
    if (outcome == Outcome::done) return reply;
    const auto message = reply.take<std::string>();
    if (outcome == Outcome::build_error) throw BuildError(message);
    if (outcome == Outcome::device_error) throw DeviceError(message, reply.take<int32_t>());
    throw Error(message);
}

Message Connection::await(Ticket ticket) {
    std::unique_lock lock(receiving_);
    for (;;) {
        if (auto found = replies_.extract(ticket)) return std::move(found.mapped());
        if (failure_) std::rethrow_exception(failure_);
        if (has_reader_) {
            received_.wait(lock);
            continue;
        }
        has_reader_ = true;
        lock.unlock();
        Message reply;
        const bool has_reply = reply.receive(process_) && reply.has_more();
        lock.lock();
        has_reader_ = false;
        received_.notify_all();
        if (has_reply) {
            const auto answered = reply.take<Ticket>();
            replies_.emplace(answered, std::move(reply));
        } else {
            failure_ = cause_of_end();
        }
    }
}

std::exception_ptr Connection::cause_of_end() {
    if (is_stopped_) return std::make_exception_ptr(WorkerStopped());
    const Incident& incident = shared_memory_of(process_).incident;
    const platform::Exit exit = incident.cause == FaultCause::unknown ? process_.finish() : platform::Exit();
    return error_for(incident, exit, device_name_, time_limit_s_);
}

}  // namespace gnomon::worker
