#include "engine/compute/worker/incident.h"

#include <algorithm>

#include "engine/compute/opencl.h"
#include "engine/support/text.h"

namespace gnomon::worker {
namespace {

std::string_view verb_for(AccessKind kind) {
    return kind == AccessKind::read ? "read" : kind == AccessKind::write ? "wrote" : "read or wrote";
}

std::string stray_access_text(const StrayAccess& access) {
    const auto element_bytes = static_cast<int64_t>(access.element_bytes);
    const auto count = static_cast<int64_t>(access.buffer_bytes) / element_bytes;
    const int64_t index = access.element();
    const int64_t outside = index < 0 ? -index : index - count + 1;
    const std::string what = fmt::format(
        "{} {} of the buffer \"{}\", which has {} elements of {} bytes ({}). It reached element {}, which is {} "
        "element{} ({}) too far.",
        verb_for(access.kind), index < 0 ? "before the start" : "past the end", access.buffer, count, element_bytes,
        bytes_text(access.buffer_bytes), index, outside, outside == 1 ? "" : "s",
        bytes_text(static_cast<uint64_t>(outside * element_bytes)));
    constexpr int64_t wrap = int64_t{1} << 32U;
    if (index >= wrap - wrap / 4 && index < wrap)
        return fmt::format("{} That index is {} as an unsigned number, so test it before subtracting.", what,
                           index - wrap);
    if (index < 0) return what + " Clamp the index, or test it before using it.";
    return what +
           " Test the index against the size: a launch is padded to whole work-groups, so some work-items lie outside "
           "the picture. If you do, look for a return before a barrier, or for an overrun private array, which can "
           "spoil that test.";
}

/// The kind, and the explanation without the kernel's name that it starts with.
std::pair<FaultKind, std::string> describe(const Finding& finding, const Incident& incident, double time_limit_s) {
    using enum FaultKind;
    switch (finding.cause) {
        case FaultCause::stray_access:
            if (finding.access) return {out_of_bounds, stray_access_text(*finding.access)};
            return {
                out_of_bounds,
                fmt::format("{} memory far outside its buffers{}. Check each index, also those of local and private "
                            "arrays, and any pointer that is cast to a wider type.",
                            verb_for(incident.access),
                            incident.code == 0 ? "" : fmt::format(" (OpenCL error {})", incident.code))};
        case FaultCause::stack_overflow:
            return {out_of_bounds,
                    "overflowed its private or local memory. Keep each index of such an array below the array's "
                    "length, make large private arrays or the work-group smaller, and let no function call itself."};
        case FaultCause::division_by_zero:
            return {not_finite, "divided an integer by zero. Test the divisor before each / and %."};
        case FaultCause::trap:
            return {out_of_bounds,
                    "ran into a trap. A compiler puts one where the code has no defined meaning, so look for a null "
                    "pointer, an index outside an array, a missing return, or a loop that can never end."};
        case FaultCause::time_limit:
            return {endless,
                    fmt::format("made no progress for {:g} s, and was stopped. Look for a loop whose condition "
                                "never turns false. If the kernel is only slow, raise --time-limit.",
                                time_limit_s)};
        case FaultCause::driver_watchdog:
            return {endless,
                    "ran until the driver's watchdog stopped it. Look for a loop whose condition never turns false, "
                    "or do less work for each sample."};
        case FaultCause::compiler_crash:
            return {barrier,
                    "crashed the compiler. The usual causes are a barrier that only some work-items reach, a loop "
                    "that can never end, and a function that calls itself."};
        case FaultCause::compiler_time_limit:
            return {endless, fmt::format("kept the compiler busy for {:g} s, and was stopped. Look for a huge macro, "
                                         "array or unrolled loop, or raise --time-limit.",
                                         generous_limit_s(time_limit_s))};
        default:
            return {out_of_bounds,
                    "damaged the memory of the process that ran it. Check each index, above all those of local and "
                    "private arrays."};
    }
}

/// A stack overflow leaves no room for a signal's handler, so the worker cannot record it.
FaultCause cause_of(const Incident& incident, const platform::Exit& exit) {
    if (incident.cause != FaultCause::unknown) return incident.cause;
    if (!incident.running.view().empty() && exit.kind == platform::ExitKind::bad_access)
        return FaultCause::stack_overflow;
    return incident.compiling.view().empty() ? FaultCause::unknown : FaultCause::compiler_crash;
}

}  // namespace

double generous_limit_s(double time_limit_s) {
    return std::max(30.0, 60 * time_limit_s);
}

std::exception_ptr error_for(const Incident& incident, const platform::Exit& exit, std::string_view device,
                             double time_limit_s) {
    Finding finding{.cause = cause_of(incident, exit)};
    const bool is_of_compiler =
        finding.cause == FaultCause::compiler_crash || finding.cause == FaultCause::compiler_time_limit;
    const bool is_of_build = is_of_compiler && !incident.compiling.view().empty();
    finding.kernel = (is_of_build ? incident.compiling : incident.edited).view();
    const bool is_from_outside = exit.kind == platform::ExitKind::killed && incident.cause == FaultCause::unknown;
    if (finding.kernel.empty() || is_from_outside) {
        const std::string_view how = incident.cause == FaultCause::unknown ? exit.text : std::string_view("crashed");
        return std::make_exception_ptr(DeviceError(fmt::format("the worker process for {} {}", device, how), 0));
    }
    if (!incident.buffer.view().empty()) {
        finding.access = StrayAccess{std::string(incident.buffer.view()), incident.buffer_bytes,
                                     std::max<uint64_t>(incident.element_bytes, 1), incident.offset, incident.access};
    }
    const std::string_view running = incident.running.view();
    const bool is_indirect = !is_of_build && !running.empty() && running != finding.kernel;
    const auto [kind, text] = describe(finding, incident, is_indirect ? generous_limit_s(time_limit_s) : time_limit_s);
    finding.kind = kind;
    finding.explanation =
        is_indirect ? fmt::format("{} probably left bad data behind, because after it the built-in kernel {} {}",
                                  finding.kernel, running, text.substr(0, text.find(". ")) + '.')
                    : fmt::format("{} {}", finding.kernel, text);
    return std::make_exception_ptr(KernelFault(std::move(finding)));
}

}  // namespace gnomon::worker
