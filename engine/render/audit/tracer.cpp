#include "engine/render/audit/tracer.h"

#include "engine/render/device/render_device.h"

namespace gnomon {

BlockerTracer tracer_on(RenderDevice& device) {
    return [&device](std::span<const shared::RayRecord> records, std::span<const PlacedPrimitive> triangles) {
        const Context& context = device.compute().context;
        const Buffer<shared::RayRecord> rays(context, records, "the audit's rays");
        const Buffer<PlacedPrimitive> skipped(context, triangles, "the audit's rays");
        const Buffer<shared::Hit> hits(context, records.size(), "the audit's hits");
        const Size size{static_cast<uint32_t>(records.size()), 1};
        device.launcher().run([&] { device.launch(device.prepare(pass::trace_past, {}, size), rays, skipped, hits); });
        return device.read_hits(hits, records.size());
    };
}

}  // namespace gnomon
