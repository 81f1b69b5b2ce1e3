#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/worker/incident.h"
#include "engine/support/stopwatch.h"

namespace gnomon::worker {

/// A buffer between two guard zones, which hold a pattern that a stray write spoils.
///
///     a CPU     │ inaccessible │ zone │ buffer │ zone │ inaccessible │    the zones only fill up the pages
///     a GPU                    │ zone │ buffer │ zone │                   a sub-buffer of a larger one
struct GuardedBuffer {
    static constexpr uint8_t pattern = 0xfd;
    static constexpr size_t max_zone_bytes = size_t{64} << 10U;

    Allocation allocation;
    size_t bytes_before = 0;
    size_t bytes_after = 0;
    std::unique_ptr<platform::GuardedPages> pages;  ///< on a CPU
    Owned<cl_mem> whole;                            ///< on other devices

    bool is_input = false;     ///< whether the host has written it
    std::string_view suspect;  ///< the first edited kernel that was given it since its zones were checked
    std::optional<Stopwatch> since_checked;

    /// Where it starts, on a CPU.
    std::byte* data() const { return pages->bytes().data() + bytes_before; }

    void record_access(int64_t offset, AccessKind kind, Incident& incident) const {
        incident.cause = FaultCause::stray_access;
        incident.buffer.set(allocation.purpose);
        incident.buffer_bytes = allocation.bytes;
        incident.element_bytes = allocation.element_bytes;
        incident.offset = offset;
        incident.access = kind;
    }
};

}  // namespace gnomon::worker
