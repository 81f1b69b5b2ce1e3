// The worker's side: it answers its parent's calls until either of them ends.
#include <cstdlib>
#include <thread>

#include "engine/compute/isolation.h"
#include "engine/compute/program_cache.h"
#include "engine/compute/worker/guarded_backend.h"
#include "engine/compute/worker/protocol.h"
#include "engine/platform/process.h"
#include "engine/support/user_folders.h"

namespace gnomon::worker {
namespace {

/// The parent's description is kept, so that both sides plan alike.
Device device_for(const Opening& opening) {
    const std::vector<Device> devices = list_devices();
    if (!opening.device) return require_usable(devices.front());
    Device device = *opening.device;
    if (device.index >= devices.size() || devices[device.index].name != device.name)
        fail("the worker process does not find {}", device.name);
    device.platform = devices[device.index].platform;
    device.id = devices[device.index].id;
    return device;
}

/// On a CPU a kernel is machine code in this process, and it may have come with someone else's scene. What it can write
/// is a cache that no other kind of process reads.
void confine() {
    const char* given = std::getenv("POCL_CACHE_DIR");
    const std::filesystem::path folder = (given != nullptr ? given : cache_folder()) / "worker";
    std::error_code unknown;
    std::filesystem::create_directories(folder, unknown);
    for (const char* variable : {"POCL_CACHE_DIR", "TMPDIR"}) platform::set_variable(variable, folder.string());
    CachedProgram::store_only_in(folder / "programs");
    platform::confine_to(folder);
}

/// Its threads end only with the process, so it is never destroyed.
class Server {
public:
    [[noreturn]] void run() {
        if (link_.shared_memory() == nullptr) {
            std::fputs("gnomon: only Gnomon itself can start a worker process\n", stderr);
            platform::end_process();
        }
        platform::capture_output();
        for (Message calls; calls.receive(link_);) {
            while (calls.has_more()) answer(calls);
        }
        platform::end_process();
    }

private:
    /// Reads a call's arguments, and returns the work, which puts its result into a reply.
    using Work = std::function<void(Message&)>;
    Work work_for(Call call, Message& calls);

    /// Work that calls `function` with the next arguments.
    template <class... Arguments, class Function>
    static Work bind(Message& calls, Function function) {
        return [function, arguments = std::tuple<Arguments...>{calls.take<Arguments>()...}](Message& reply) {
            if constexpr (std::is_void_v<decltype(std::apply(function, arguments))>) {
                std::apply(function, arguments);
            } else {
                reply.put(std::apply(function, arguments));
            }
        };
    }

    void answer(Message& calls);
    void reply_with(Ticket ticket, const Work& work);
    Device open(const Opening& opening);
    void stay_while_parent_does();
    std::span<std::byte> transferred(size_t bytes) const {
        return std::span(shared_memory_of(link_).transfer).first(bytes);
    }

    platform::ParentLink link_{sizeof(SharedMemory)};
    std::mutex replying_;
    std::optional<GuardedBackend> backend_;
    /// Of a call that wanted no reply. Until a reply has reported it, no more work is queued.
    std::exception_ptr late_error_;
    std::atomic<bool> is_watched_ = false;
    std::atomic<int> missed_looks_ = 0;
};

Server::Work Server::work_for(Call call, Message& calls) {
    const auto of_backend = [this](auto method) {
        return [this, method](const auto&... arguments) { return ((*backend_).*method)(arguments...); };
    };
    const auto release = [this](auto handle) { backend_->release(handle); };
    switch (call) {
        case Call::open: return bind<Opening>(calls, [this](const Opening& opening) { return open(opening); });
        case Call::allocate: return bind<Allocation>(calls, of_backend(&Backend::allocate));
        case Call::write:
            return bind<cl_mem, size_t, size_t>(calls, [this](cl_mem memory, size_t offset, size_t bytes) {
                backend_->write(memory, offset, transferred(bytes));
            });
        case Call::read:
            return bind<cl_mem, size_t, size_t>(calls, [this](cl_mem memory, size_t offset, size_t bytes) {
                backend_->read(memory, offset, transferred(bytes));
            });
        case Call::fill: return bind<cl_mem, uint8_t, size_t>(calls, of_backend(&Backend::fill));
        case Call::copy: return bind<cl_mem, cl_mem, size_t>(calls, of_backend(&Backend::copy));
        case Call::build: return bind<ProgramSource>(calls, of_backend(&Backend::build));
        case Call::load: return bind<cl_program, std::string>(calls, of_backend(&Backend::load));
        case Call::set_argument:
            return bind<KernelRef, uint32_t, size_t, std::string>(
                calls, [this](const KernelRef& kernel, uint32_t index, size_t size, const std::string& value) {
                    backend_->set_argument(kernel, index, size, value.empty() ? nullptr : value.data());
                });
        case Call::launch: return bind<KernelRef, NdRange>(calls, of_backend(&Backend::launch));
        case Call::wait:
            return bind<cl_mem, size_t>(
                calls, [this](cl_mem counters, size_t bytes) { return backend_->wait(counters, transferred(bytes)); });
        case Call::abandon: return bind<cl_mem>(calls, of_backend(&Backend::abandon));
        case Call::release_memory: return bind<cl_mem>(calls, release);
        case Call::release_program: return bind<cl_program>(calls, release);
        case Call::release_kernel: return bind<cl_kernel>(calls, release);
        case Call::take_output: return bind<>(calls, of_backend(&Backend::take_output));
    }
    platform::end_process();
}

void Server::answer(Message& calls) {
    const auto call = calls.take<Call>();
    const auto ticket = calls.take<Ticket>();
    const Work work = work_for(call, calls);
    if (call == Call::open) return reply_with(ticket, work);
    // Oclgrind can set up a program's constants only on the thread that opened it.
    if (call == Call::build && !backend_->device().is_simulator())
        return std::thread(&Server::reply_with, this, ticket, work).detach();

    const Watchdog::Call watched(backend_->watchdog());
    if (ticket != 0) {
        return reply_with(ticket, [&](Message& reply) {
            if (late_error_) std::rethrow_exception(std::exchange(late_error_, nullptr));
            work(reply);
        });
    }
    if (call == Call::abandon) late_error_ = nullptr;
    const bool is_release =
        call == Call::release_memory || call == Call::release_program || call == Call::release_kernel;
    try {
        if (Message unused; !late_error_ || is_release) work(unused);
    } catch (const std::exception&) {
        late_error_ = std::current_exception();
    }
}

void Server::reply_with(Ticket ticket, const Work& work) {
    Message reply;
    const auto report = [&](Outcome outcome, const std::exception& error, int32_t code = 0) {
        reply = {};
        reply.put(ticket, outcome, std::string_view(error.what()), code);
    };
    try {
        reply.put(ticket, Outcome::done);
        work(reply);
    } catch (const BuildError& error) {
        report(Outcome::build_error, error);
    } catch (const DeviceError& error) {
        report(Outcome::device_error, error, error.code());
    } catch (const std::exception& error) {
        report(Outcome::error, error);
    }
    const std::lock_guard lock(replying_);
    reply.send(link_);
}

Device Server::open(const Opening& opening) {
    if (opening.version != GNOMON_VERSION) fail("Gnomon was replaced by another version while it ran; start it again");
    // First, because only the threads that start later inherit these.
    if (opening.device && opening.device->kind == DeviceKind::cpu) confine();
    if (opening.is_background) platform::lower_priority();
    std::thread(&Server::stay_while_parent_does, this).detach();
    backend_.emplace(device_for(opening), opening.time_limit_s, shared_memory_of(link_).incident);
    // Last, because drivers install handlers of their own.
    platform::catch_crashes();
    is_watched_ = true;
    std::thread([this] {
        for (;; missed_looks_ = 0) {
            std::this_thread::sleep_for(Watchdog::interval);
            backend_->watchdog().look();
        }
    }).detach();
    return backend_->device();
}

// This thread takes no lock and calls no driver, so it also ends a process whose watchdog a kernel has wrecked.
void Server::stay_while_parent_does() {
    constexpr std::chrono::milliseconds interval(200);
    constexpr int max_missed_looks = 50;
    while (!link_.ends_within(interval)) {
        if (is_watched_ && ++missed_looks_ > max_missed_looks) break;
    }
    platform::end_process();
}

}  // namespace
}  // namespace gnomon::worker

namespace gnomon {

void serve_as_worker() {
    worker::Server().run();
}

}  // namespace gnomon
