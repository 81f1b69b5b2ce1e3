#include "engine/compute/remote_backend.h"

#include <algorithm>

#include "engine/compute/worker/connection.h"

namespace gnomon {
namespace {

using worker::Call;

constexpr std::string_view worker_argument = "--serve-as-worker";

std::vector<std::string>& worker_command() {
    static std::vector<std::string> command;
    return command;
}

class RemoteBackend : public Backend {
public:
    RemoteBackend(const std::vector<std::string>& command, Device& device, const Isolation& isolation)
        : worker_(command, isolation, isolation.wrapper.empty() ? device.name : isolation.wrapper.front()) {
        worker::Opening opening{GNOMON_VERSION, {}, isolation.time_limit_s, isolation.is_background};
        if (isolation.wrapper.empty()) opening.device = device;
        auto taken = worker_.ask(Call::open, opening).take<Device>();
        if (!opening.device) device = std::move(taken);
    }

    cl_mem allocate(const Allocation& allocation) override {
        return worker_.ask(Call::allocate, allocation).take<cl_mem>();
    }

    void write(cl_mem memory, size_t offset, std::span<const std::byte> from) override {
        in_pieces(from.size(), [&](size_t done, std::span<std::byte> piece) {
            std::memcpy(piece.data(), &from[done], piece.size());
            worker_.ask(Call::write, memory, offset + done, piece.size());
        });
    }

    void read(cl_mem memory, size_t offset, std::span<std::byte> to) override {
        in_pieces(to.size(), [&](size_t done, std::span<std::byte> piece) {
            worker_.ask(Call::read, memory, offset + done, piece.size());
            std::memcpy(&to[done], piece.data(), piece.size());
        });
    }

    void fill(cl_mem memory, uint8_t byte, size_t bytes) override { worker_.post(Call::fill, memory, byte, bytes); }
    void copy(cl_mem from, cl_mem to, size_t bytes) override { worker_.post(Call::copy, from, to, bytes); }

    BuiltProgram build(const ProgramSource& source) override {
        return worker_.ask(Call::build, source).take<BuiltProgram>();
    }

    LoadedKernel load(cl_program program, const std::string& name) override {
        return worker_.ask(Call::load, program, name).take<LoadedKernel>();
    }

    void set_argument(const KernelRef& kernel, uint32_t index, size_t size, const void* value) override {
        const std::string_view bytes(static_cast<const char*>(value), value != nullptr ? size : 0);
        worker_.post(Call::set_argument, kernel, index, size, bytes);
    }

    void launch(const KernelRef& kernel, const NdRange& range) override { send(Call::launch, kernel, range); }

    std::vector<double> wait(cl_mem counters, std::span<std::byte> to) override {
        auto times = worker_.ask(Call::wait, counters, to.size()).take<std::vector<double>>();
        std::memcpy(to.data(), worker_.transfer_memory().data(), to.size());
        return times;
    }

    void abandon(cl_mem counters) noexcept override { send(Call::abandon, counters); }
    void release(cl_mem memory) noexcept override { send(Call::release_memory, memory); }
    void release(cl_program program) noexcept override { send(Call::release_program, program); }
    void release(cl_kernel kernel) noexcept override { send(Call::release_kernel, kernel); }
    std::string take_output() override { return worker_.ask(Call::take_output).take<std::string>(); }
    void close() noexcept override { worker_.stop(); }

private:
    template <class... Arguments>
    void send(Call call, const Arguments&... arguments) {
        worker_.post(call, arguments...);
        worker_.flush();
    }

    template <class Function>
    void in_pieces(size_t bytes, const Function& transfer) {
        const std::span<std::byte> room = worker_.transfer_memory();
        for (size_t done = 0; done < bytes; done += room.size())
            transfer(done, room.first(std::min(room.size(), bytes - done)));
    }

    worker::Connection worker_;
};

}  // namespace

void enable_workers(int argc, const char* const* argv) {
    if (argc == 2 && argv[1] == worker_argument) serve_as_worker();
    set_worker_command({platform::own_executable(), std::string(worker_argument)});
}

void set_worker_command(std::vector<std::string> command) {
    worker_command() = std::move(command);
}

std::shared_ptr<Backend> open_remote_backend(Device& device, const Isolation& isolation) {
    std::vector<std::string> command = isolation.wrapper;
    if (worker_command().empty()) {
        if (!command.empty()) fail("this program cannot start a worker process, which {} needs", command.front());
        return nullptr;
    }
    command.insert(command.end(), worker_command().begin(), worker_command().end());
    return std::make_shared<RemoteBackend>(command, device, isolation);
}

}  // namespace gnomon
