#pragma once

#include <cstring>
#include <tuple>

#include "engine/compute/backend.h"
#include "engine/compute/device.h"
#include "engine/compute/worker/incident.h"
#include "engine/platform/worker.h"
#include "engine/support/text.h"

// What a process and its worker send each other. Both run the same build, so plain values travel as their bytes, and
// a handle is the worker's own pointer.
namespace gnomon::worker {

/// A call of `Backend`. It is followed by a ticket, which is 0 unless it wants a reply, and then by its arguments.
enum class Call : uint8_t {
    open,
    allocate,
    write,
    read,
    fill,
    copy,
    build,
    load,
    set_argument,
    launch,
    wait,
    abandon,
    release_memory,
    release_program,
    release_kernel,
    take_output
};
using Ticket = uint64_t;

/// A reply is a ticket, an outcome, and then the result, or else an error's message and code.
enum class Outcome : uint8_t { done, error, build_error, device_error };

/// The argument of `Call::open`.
struct Opening {
    std::string version;
    std::optional<Device> device;  ///< none for the first that the worker sees
    double time_limit_s = 0;
    bool is_background = false;
};

struct SharedMemory {
    Incident incident;
    /// Buffers are read and written through this, a piece at a time. A 1440p picture is one piece.
    alignas(4096) std::array<std::byte, size_t{16} << 20U> transfer;
};

inline SharedMemory& shared_memory_of(const platform::Link& link) {
    return *static_cast<SharedMemory*>(link.shared_memory());
}

inline auto members_of(Allocation& a) {
    return std::tie(a.bytes, a.element_bytes, a.purpose);
}
inline auto members_of(ProgramSource& s) {
    return std::tie(s.name, s.text, s.options, s.is_edited);
}
inline auto members_of(BuiltProgram& p) {
    return std::tie(p.handle, p.log);
}
inline auto members_of(KernelRef& k) {
    return std::tie(k.handle, k.name, k.is_edited);
}
inline auto members_of(Opening& o) {
    return std::tie(o.version, o.device, o.time_limit_s, o.is_background);
}
inline auto members_of(Device& d) {
    return std::tie(d.index, d.kind, d.name, d.vendor, d.platform_name, d.driver, d.version, d.compute_units,
                    d.clock_mhz, d.shares_host_memory, d.has_images, d.has_fast_fma, d.global_memory, d.max_allocation,
                    d.local_memory, d.max_group_items, d.max_group_sides, d.extensions, d.uuid, d.pci_vendor,
                    d.nvidia_capability, d.subgroup_language, d.unusable_because);
}

/// Values in a row, which are taken in the order in which they were put.
class Message {
public:
    template <class... Values>
    void put(const Values&... values) {
        (put_one(values), ...);
    }
    template <class Value>
    Value take() {
        Value value{};
        take_into(value);
        return value;
    }
    bool has_more() const { return next_ < bytes_.size(); }

    /// Sends all that was put, and empties the message. Both return false if the other process is gone.
    bool send(const platform::Link& link);
    bool receive(const platform::Link& link);

private:
    using Length = uint32_t;

    template <class Value>
    void put_one(const Value& value) {
        if constexpr (requires(Value each) { members_of(each); }) {
            std::apply([this](const auto&... each) { this->put(each...); }, members_of(const_cast<Value&>(value)));
        } else {
            static_assert(std::is_trivially_copyable_v<Value>);
            bytes_.append(reinterpret_cast<const char*>(&value), sizeof(Value));  // NOLINT(bugprone-sizeof-expression)
        }
    }
    template <class Value>
    void put_one(const std::optional<Value>& value) {
        value ? put(true, *value) : put(false);
    }
    template <class Value>
    void put_one(const std::vector<Value>& values) {
        put(values.size());
        for (const Value& value : values) put(value);
    }
    void put_one(const std::string& text) { put_one(std::string_view(text)); }
    void put_one(std::string_view text);

    template <class Value>
    void take_into(Value& value) {
        if constexpr (requires { members_of(value); }) {
            std::apply([this](auto&... each) { (this->take_into(each), ...); }, members_of(value));
        } else {
            const std::string_view bytes = take_bytes(sizeof(Value));  // NOLINT(bugprone-sizeof-expression)
            std::memcpy(static_cast<void*>(&value), bytes.data(), bytes.size());
        }
    }
    template <class Value>
    void take_into(std::optional<Value>& value) {
        if (take<bool>()) value = take<Value>();
    }
    template <class Value>
    void take_into(std::vector<Value>& values) {
        for (auto count = take<size_t>(); count > 0; --count) values.push_back(take<Value>());
    }
    void take_into(std::string& text) { text = take_bytes(take<size_t>()); }
    void take_into(std::string_view& name) { name = interned(take<std::string>()); }
    std::string_view take_bytes(size_t count);

    std::string bytes_ = std::string(sizeof(Length), '\0');  ///< starts with room for the length
    size_t next_ = sizeof(Length);
};

}  // namespace gnomon::worker
