#include "engine/render/check/check.h"

#include "engine/render/check/checks.h"
#include "engine/render/check/sessions.h"

namespace gnomon {

CheckReport check_kernels(const CheckRequest& request, const std::stop_token& stop) try {
    using namespace checking;
    const bool simulates = has_simulator();
    CheckReport report = shows_user_kernel(request.settings) ? check_own_kernel(request, simulates, stop)
                                                             : check_frame(request, simulates, stop);
    report.is_simulated = simulates;
    if (!simulates) {
        add_to_note(
            report,
            "Oclgrind is not installed, so the check could not look for barriers that some work-items skip, and "
            "may have missed races, uninitialised values and bad accesses through pointers.");
    }
    return stop.stop_requested() ? CheckReport{} : report;
} catch (const KernelFault& fault) {  // before anything could run, as when the compiler crashes
    return stop.stop_requested() ? CheckReport{} : CheckReport{.findings = {fault.finding()}};
} catch (const Error&) {
    if (stop.stop_requested()) return {};
    throw;
}

}  // namespace gnomon
