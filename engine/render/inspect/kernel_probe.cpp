#include "engine/render/inspect/kernel_probe.h"

#include <fmt/ranges.h>

#include <bit>

#include "engine/support/text.h"

namespace gnomon {
namespace {

std::string real_text(float value) {
    return std::isnan(value) ? "NaN" : fmt::format("{}", value);
}

void read_watch(const shared::WatchRecord& record, TracedCall& traced) {
    std::vector<std::string> texts;
    for (uint32_t i = 0; i < std::min<uint32_t>(record.count, MAX_ELEMENTS); ++i) {
        const uint64_t bits = uint64_t{record.elements[i].y} << 32U | record.elements[i].x;
        if (record.type == ELEMENT_REAL) {
            traced.values.push_back(std::bit_cast<float>(record.elements[i].x));
            texts.push_back(real_text(std::bit_cast<float>(record.elements[i].x)));
        } else if (record.type == ELEMENT_SIGNED) {
            traced.values.push_back(static_cast<double>(static_cast<int64_t>(bits)));
            texts.push_back(fmt::to_string(static_cast<int64_t>(bits)));
        } else {
            traced.values.push_back(static_cast<double>(bits));
            texts.push_back(record.type == ELEMENT_BOOL ? fmt::to_string(bits != 0) : fmt::to_string(bits));
        }
    }
    traced.text = texts.size() == 1 ? texts.front() : fmt::format("({})", fmt::join(texts, ", "));
}

void read_ray(const shared::WatchRecord& record, const dvec3& origin, TracedCall& traced) {
    const auto at = [&](size_t index) { return std::bit_cast<float>(record.elements[index].x); };
    const auto vector_at = [&](size_t index) { return vec3(at(index), at(index + 1), at(index + 2)); };
    CastRay& ray = traced.ray.emplace(CastRay{origin + dvec3(vector_at(0)), vector_at(3), at(6), at(7)});
    ray.transmittance = vector_at(9);
    const vec3& through = ray.transmittance;
    if (std::isfinite(at(8))) {
        ray.distance = at(8);
        traced.text = fmt::format("hits after {}", decimal_text(at(8)));
    } else if (!std::isfinite(glm::length(ray.origin) + glm::length(ray.direction)) || ray.direction == dvec3(0)) {
        traced.text = "is not traced: it has no direction, or is not finite";
    } else if (!(ray.end > ray.start)) {
        traced.text = "is not traced: it has no length";
    } else if (through == vec3(1)) {
        traced.text = "hits nothing";
    } else {
        traced.text = fmt::format("gets through glass with ({:.3g}, {:.3g}, {:.3g})", through.x, through.y, through.z);
    }
}

}  // namespace

KernelTrace probe_kernel(Renderer& renderer, const Settings& settings, Size picture, glm::uvec2 pixel, Sample sample) {
    const Context& context = renderer.device().compute().context;
    context.take_output();
    const KernelRun run = renderer.run_kernel(settings, picture, {{{pixel.x, pixel.y, {1, 1}}}, pixel}, sample);
    const std::string output = context.take_output();
    const std::vector<std::string_view> printed = split(output, *PRINT_MARK);

    const glm::uvec2 group(run.group.width, run.group.height);
    KernelTrace trace{settings.kernel.source, pixel, pixel / group, pixel % group, run.group, sample.index};
    trace.calls_left_out = run.calls - static_cast<uint32_t>(run.records.size());
    size_t prints = 0;
    for (const shared::WatchRecord& record : run.records) {
        if (record.call >= trace.kernel->calls.size()) continue;  // the kernel has written over its log
        TracedCall& traced = trace.calls.emplace_back(TracedCall{record.call, trace.kernel->calls[record.call]});
        if (traced.call.kind == CallKind::watch) read_watch(record, traced);
        if (traced.call.kind == CallKind::ray) read_ray(record, renderer.device().scene().geometry->origin, traced);
        if (traced.call.kind == CallKind::print && ++prints < printed.size())
            traced.text = printed[prints].substr(0, printed[prints].find_last_not_of("\r\n") + 1);
    }
    vec4 written(0);
    run.image->read({&written, 1}, size_t{pixel.y} * picture.width + pixel.x);
    if (!glm::any(glm::equal(std::bit_cast<glm::uvec4>(written), glm::uvec4(UNWRITTEN)))) trace.written = written;
    return trace;
}

}  // namespace gnomon
