#include "app/commands/kernel_output.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/render/integrators/stated_launch.h"
#include "engine/support/console.h"
#include "engine/support/encoding.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

std::string ray_text(const CastRay& ray) {
    const auto vector = [](const dvec3& v) { return fmt::format("{:.6g},{:.6g},{:.6g}", v.x, v.y, v.z); };
    return fmt::format("from {} along {}", vector(ray.origin), vector(ray.direction));
}

/// Prints calls in aligned columns: the line, the expression, and what is said of it.
class CallTable {
public:
    explicit CallTable(const UserKernel& kernel) {
        constexpr size_t max_expression = 32;
        for (const WatchedCall& call : kernel.calls) {
            line_width_ = std::max(line_width_, call.where.text().size());
            expression_width_ = std::max(expression_width_, std::min(call.text.size(), max_expression));
        }
    }

    void print(const WatchedCall& call, std::string_view text) const {
        std::string head = fmt::format("  {:<{}}  {:<{}}  ", readable(call.where.text()), line_width_,
                                       readable(call.text), expression_width_);
        const std::string indent(line_width_ + expression_width_ + 6, ' ');
        if (call.text.size() > expression_width_) head = head.substr(0, head.size() - 2) + '\n' + indent;
        for (const std::string_view line : split(text, '\n'))
            fmt::print("{}{}\n", std::exchange(head, indent), readable(line));
    }

private:
    size_t line_width_ = 0;
    size_t expression_width_ = 0;
};

}  // namespace

void fit_launches(Renderer& renderer, const Options& options, Settings& settings) {
    for (const std::string& warning : drop_refused_launches(renderer, options.picture(), settings)) warn(warning);
}

void print_compiler_warnings(Renderer& renderer, const Options& options, const Settings& settings) {
    if (!shows_user_kernel(settings) && options.kernels.empty()) return;
    for (const std::string& warning : warnings_among(renderer.passes(settings, options.picture()))) warn(warning);
}

void note_silent_printf(const Settings& settings) {
    if (!settings.kernel.source) return;
    for (const WatchedCall& call : settings.kernel.source->calls) {
        if (call.kind != CallKind::print) continue;
        return fmt::print(stderr, "The printf at {} prints only in the probe: gnomon probe --pixel X,Y\n",
                          readable(call.where.text()));
    }
}

Json faulty_pixels_as_json(const FilmSummary& summary, const Options& options, const Settings& settings) {
    return shows_user_kernel(settings) || !options.kernels.empty() ? json_of(summary) : Json();
}

void print_work_item(const KernelTrace& trace) {
    fmt::print("Work-item {},{} of {}, sample {}\n", trace.global_id.x, trace.global_id.y, trace.kernel->signature.name,
               trace.sample);
    fmt::print("  is item {},{} of work-group {},{}, which is {}x{}\n", trace.local_id.x, trace.local_id.y,
               trace.group_id.x, trace.group_id.y, trace.group.width, trace.group.height);
    const CallTable table(*trace.kernel);
    if (!trace.calls.empty()) fmt::print("\nIn order\n");
    for (const TracedCall& traced : trace.calls)
        table.print(traced.call, traced.ray ? ray_text(*traced.ray) + ' ' + traced.text : traced.text);
    if (trace.calls_left_out > 0)
        fmt::print("  and {} more calls, for which the log has no room\n", trace.calls_left_out);

    const std::vector<uint32_t> counts = call_counts(trace);
    if (std::any_of(counts.begin(), counts.end(), [](uint32_t count) { return count != 1; })) {
        fmt::print("\nBy line{}\n", trace.calls_left_out > 0 ? ", as far as the log goes" : "");
        for (size_t index = 0; index < counts.size(); ++index) {
            const uint32_t count = counts[index];
            table.print(trace.kernel->calls[index], count == 0   ? "not reached"
                                                    : count == 1 ? "once"
                                                                 : fmt::format("{} times", count));
        }
    }
    if (!trace.written) return fmt::print("\nIts pixel is unwritten\n");
    std::vector<std::string> values;
    for (const float value : {trace.written->r, trace.written->g, trace.written->b, trace.written->a})
        values.push_back(std::isnan(value) ? "NaN" : fmt::to_string(value));
    fmt::print("\nIts pixel holds ({})\n", fmt::join(values, ", "));
    if (trace.kernel->watches().empty()) fmt::print("Add WATCH(expression) to the kernel to see a value here.\n");
}

}  // namespace gnomon
