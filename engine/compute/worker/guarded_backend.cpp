#include "engine/compute/worker/guarded_backend.h"

#include <algorithm>
#include <cstring>

#include "engine/support/text.h"
#include "kernels/common/launch_types.h"

namespace gnomon::worker {

GuardedBackend::GuardedBackend(Device device, double time_limit_s, Incident& incident)
    : LocalBackend(std::move(device)),
      incident_(incident),
      zone_(GuardedBuffer::max_zone_bytes),
      watchdog_(this->device(), time_limit_s, incident, std::bind_front(&GuardedBackend::record_access_at, this)) {}

cl_mem GuardedBackend::allocate(const Allocation& allocation) {
    const bool is_cpu = device().kind == DeviceKind::cpu;
    const bool has_room = is_cpu || allocation.bytes + 2 * GuardedBuffer::max_zone_bytes <= device().max_allocation;
    // A simulator checks each access itself, against the buffer's true size.
    if (device().is_simulator() || !has_room) return LocalBackend::allocate(allocation);
    GuardedBuffer buffer{allocation};
    cl_mem memory = is_cpu ? allocate_in_pages(buffer) : allocate_as_sub_buffer(buffer);
    const std::lock_guard lock(buffers_mutex_);
    buffers_.emplace(memory, std::move(buffer));
    return memory;
}

cl_mem GuardedBackend::allocate_in_pages(GuardedBuffer& buffer) const {
    constexpr size_t alignment = 128;  // of OpenCL's largest type
    const Allocation& allocation = buffer.allocation;
    buffer.bytes_after = (alignment - allocation.bytes % alignment) % alignment;
    buffer.pages = std::make_unique<platform::GuardedPages>(allocation.bytes + buffer.bytes_after);
    const std::span<std::byte> all = buffer.pages->bytes();
    if (all.empty())
        check(CL_OUT_OF_HOST_MEMORY,
              fmt::format("allocate {} for {}", bytes_text(allocation.bytes), allocation.purpose));
    buffer.bytes_before = all.size() - allocation.bytes - buffer.bytes_after;
    std::memset(all.data(), GuardedBuffer::pattern, buffer.bytes_before);
    std::memset(buffer.data() + allocation.bytes, GuardedBuffer::pattern, buffer.bytes_after);
    return create_buffer(allocation, allocation.bytes, buffer.data());
}

cl_mem GuardedBackend::allocate_as_sub_buffer(GuardedBuffer& buffer) const {
    constexpr size_t zone = GuardedBuffer::max_zone_bytes;
    const size_t bytes = buffer.allocation.bytes;
    buffer.bytes_before = buffer.bytes_after = zone;
    buffer.whole.reset(create_buffer(buffer.allocation, bytes + 2 * zone));
    for (const size_t offset : {size_t{0}, zone + bytes})
        fill_part(buffer.whole.get(), GuardedBuffer::pattern, offset, zone);
    const cl_buffer_region region{zone, bytes};
    cl_int code = CL_SUCCESS;
    cl_mem part =
        clCreateSubBuffer(buffer.whole.get(), CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
    check(code, fmt::format("put guard zones around {}", buffer.allocation.purpose));
    return part;
}

void GuardedBackend::release(cl_mem memory) noexcept {
    // Oclgrind reuses a released buffer's record of what was written, and then reports false positives.
    if (device().is_simulator()) return;
    clFinish(queue());  // a queued fill or copy may still use its pages
    LocalBackend::release(memory);
    const std::lock_guard lock(buffers_mutex_);
    buffers_.erase(memory);
}

void GuardedBackend::write(cl_mem memory, size_t offset, std::span<const std::byte> from) {
    if (const auto found = buffers_.find(memory); found != buffers_.end()) found->second.is_input = true;
    LocalBackend::write(memory, offset, from);
}

BuiltProgram GuardedBackend::build(const ProgramSource& source) {
    if (!source.is_edited) return LocalBackend::build(source);
    const Watchdog::Build watched(watchdog_, source.name);
    return LocalBackend::build(source);
}

void GuardedBackend::set_argument(const KernelRef& kernel, uint32_t index, size_t size, const void* value) {
    LocalBackend::set_argument(kernel, index, size, value);
    if (!kernel.is_edited || value == nullptr || size != sizeof(void*)) return;
    cl_mem memory = nullptr;
    std::memcpy(&memory, value, size);
    const auto found = buffers_.find(memory);
    if (found != buffers_.end() && found->second.suspect.empty()) found->second.suspect = kernel.name;
}

void GuardedBackend::launch(const KernelRef& kernel, const NdRange& range) {
    run(kernel, range);
    if (kernel.is_edited && device().kind == DeviceKind::cpu) check_suspected_buffers();
}

void GuardedBackend::run(const KernelRef& kernel, NdRange range) {
    const auto counters = buffers_.find(range.counters);
    const volatile uint32_t* progress = nullptr;
    if (counters != buffers_.end() && counters->second.pages)
        progress = &reinterpret_cast<shared::CompletionCounter*>(counters->second.data())[range.counter].groups;
    const Watchdog::Launch watched(watchdog_, kernel, progress);
    range.is_timed = true;  // which gives it an event
    try {
        LocalBackend::launch(kernel, range);
    } catch (const DeviceError& error) {
        // The planner has checked every other resource, and all earlier launches have ended well.
        if (kernel.is_edited && error.code() == CL_OUT_OF_RESOURCES) end_with(FaultCause::stack_overflow, error.code());
        throw;
    }
    watched.was_queued(last_event());
    const Stopwatch watch;
    cl_int code = clFinish(queue());
    if (code == CL_SUCCESS) code = std::min(status_of(last_event()), CL_SUCCESS);
    if (code == CL_SUCCESS) return;
    if (!can_blame_kernel(code)) check(code, fmt::format("finish {} on {}", kernel.name, device().name));
    // Drivers give the same codes for an illegal access as for a launch that their watchdog has stopped.
    constexpr double shortest_watchdog_ms = 1500;
    end_with(watch.ms() < shortest_watchdog_ms ? FaultCause::stray_access : FaultCause::driver_watchdog, code);
}

std::vector<double> GuardedBackend::wait(cl_mem counters, std::span<std::byte> to) {
    try {
        check_suspected_buffers();
        return LocalBackend::wait(counters, to);
    } catch (const DeviceError& error) {
        // A driver may report an illegal access only at the next transfer.
        if (can_blame_kernel(error.code())) end_with(FaultCause::stray_access, error.code());
        throw;
    }
}

void GuardedBackend::check_suspected_buffers() {
    // Each zone costs a round trip to a GPU. Most buffers are the scene's, which kernels only read, and damage to a
    // zone lasts, so those are checked less often.
    constexpr double input_interval_ms = 250;
    for (auto& [memory, buffer] : buffers_) {
        if (buffer.suspect.empty()) continue;
        if (buffer.whole && buffer.is_input && buffer.since_checked && buffer.since_checked->ms() < input_interval_ms)
            continue;
        check_zone(buffer, static_cast<int64_t>(buffer.allocation.bytes), buffer.bytes_after);
        check_zone(buffer, -static_cast<int64_t>(buffer.bytes_before), buffer.bytes_before);
        buffer.since_checked.emplace();
        buffer.suspect = {};
    }
}

void GuardedBackend::check_zone(const GuardedBuffer& buffer, int64_t offset, size_t bytes) {
    static const std::vector<std::byte> intact(GuardedBuffer::max_zone_bytes, std::byte{GuardedBuffer::pattern});
    const std::span<std::byte> zone(buffer.pages ? buffer.data() + offset : zone_.data(), bytes);
    if (buffer.whole) read(buffer.whole.get(), buffer.bytes_before + static_cast<size_t>(offset), zone);
    if (std::memcmp(zone.data(), intact.data(), bytes) == 0) return;
    // The damage that is nearest to the buffer is reported.
    const auto is_damaged = [](std::byte each) { return each != std::byte{GuardedBuffer::pattern}; };
    const int64_t nearest = offset < 0 ? zone.rbegin() - std::find_if(zone.rbegin(), zone.rend(), is_damaged) - 1
                                       : offset + (std::find_if(zone.begin(), zone.end(), is_damaged) - zone.begin());
    incident_.edited.set(buffer.suspect);
    buffer.record_access(nearest, AccessKind::write, incident_);
    platform::end_process();
}

void GuardedBackend::record_access_at(uintptr_t address, AccessKind kind) {
    const std::unique_lock lock(buffers_mutex_, std::try_to_lock);
    if (!lock) return;
    for (const auto& [memory, buffer] : buffers_) {
        if (!buffer.pages || !buffer.pages->guards(address)) continue;
        buffer.record_access(static_cast<int64_t>(address - reinterpret_cast<uintptr_t>(buffer.data())), kind,
                             incident_);
    }
}

bool GuardedBackend::can_blame_kernel(cl_int code) const {
    const bool is_out_of_memory = code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY;
    return !incident_.edited.view().empty() && !is_out_of_memory;
}

void GuardedBackend::end_with(FaultCause cause, cl_int code) {
    incident_.cause = cause;
    incident_.code = code;
    platform::end_process();
}

}  // namespace gnomon::worker
