#include "engine/results/kernel_results.h"

#include "engine/support/text.h"

namespace gnomon {
namespace {

Json any_number(double value) {
    if (std::isfinite(value)) return value;
    return std::isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity";
}

template <class Vector>
Json any_numbers(const Vector& vector) {
    Json list = Json::array();
    for (int i = 0; i < Vector::length(); ++i) list.push_back(any_number(vector[i]));
    return list;
}

Json pair_of(glm::uvec2 pair) {
    return std::vector{pair.x, pair.y};
}

Json describe_call(const WatchedCall& call) {
    constexpr std::array<std::string_view, 3> kinds{"watch", "printf", "ray"};
    return Json::object({{"kind", kinds.at(static_cast<size_t>(call.kind))},
                         {"file", call.where.file},
                         {"line", call.where.number},
                         {"expression", call.text}});
}

Json describe_traced_call(const TracedCall& traced) {
    Json call = describe_call(traced.call);
    call["text"] = traced.text;
    if (traced.call.kind == CallKind::watch) call["values"] = json_list(traced.values, any_number);
    if (const std::optional<CastRay>& ray = traced.ray) {
        call["ray"] = Json::object({{"origin", any_numbers(ray->origin)},
                                    {"direction", any_numbers(ray->direction)},
                                    {"start", any_number(ray->start)},
                                    {"end", any_number(ray->end)},
                                    {"distance", ray->distance},
                                    {"transmittance", any_numbers(ray->transmittance)}});
    }
    return call;
}

}  // namespace

Json json_of(const KernelSettings& kernel) {
    if (!kernel.source) return {};
    const Signature& signature = kernel.source->signature;
    Json values = Json::object();
    for (const Slider& slider : signature.sliders) values[slider.name] = slider.value_among(kernel.values);
    return Json::object({{"name", signature.name},
                         {"file", kernel.file.string()},
                         {"values", values},
                         {"tone_mapped", kernel.is_tone_mapped}});
}

Json json_of(const FilmSummary& summary) {
    Json faults = Json::object();
    for (size_t kind = 0; kind < summary.faults.size(); ++kind) {
        const FaultyPixels& pixels = summary.faults[kind];
        faults[lower_case(pixel_fault_names[kind])] =
            Json::object({{"count", pixels.count}, {"first", pixels.count > 0 ? pair_of(pixels.first) : Json()}});
    }
    return faults;
}

KernelTrace examine_work_item(Renderer& renderer, const Options& options, const Settings& settings) {
    const uint32_t index = options.sample.value_or(0);
    const bool is_only_sample = index == 0 && target_samples(settings, View::kernel) == 1;
    return probe_kernel(renderer, settings, options.picture(), options.pixel, {index, is_only_sample});
}

std::vector<uint32_t> call_counts(const KernelTrace& trace) {
    std::vector<uint32_t> counts(trace.kernel->calls.size());
    for (const TracedCall& traced : trace.calls) ++counts.at(traced.index);
    return counts;
}

Json json_of(const KernelTrace& trace, const Options& options, const Settings& settings) {
    const std::vector<uint32_t> counts = call_counts(trace);
    Json lines = json_list(trace.kernel->calls, describe_call);
    for (size_t index = 0; index < counts.size(); ++index) lines[index]["count"] = counts[index];
    return Json::object({{"pixel", pair_of(options.pixel)},
                         {"size", options.picture()},
                         {"kernel", json_of(settings.kernel)},
                         {"sample", trace.sample},
                         {"global_id", pair_of(trace.global_id)},
                         {"group_id", pair_of(trace.group_id)},
                         {"local_id", pair_of(trace.local_id)},
                         {"work_group", trace.group},
                         {"calls", json_list(trace.calls, describe_traced_call)},
                         {"calls_left_out", trace.calls_left_out},
                         {"lines", lines},
                         {"written", trace.written ? any_numbers(*trace.written) : Json()}});
}

}  // namespace gnomon
