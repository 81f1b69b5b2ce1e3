#include "app/viewport/background_audit.h"

#include "engine/render/audit/audit.h"
#include "engine/support/futures.h"

namespace gnomon {
namespace {

struct AuditEnded : std::exception {};
struct AuditOutdated : std::exception {};

/// Runs `work` on the render thread, and waits for its result. `work` may outlive the call.
template <class Work>
auto on_render_thread(RenderThread& renderer, const std::stop_token& stop, Work work) {
    using Result = std::optional<std::invoke_result_t<Work, Renderer&>>;
    const auto promise = std::make_shared<std::promise<Result>>();
    std::future<Result> future = promise->get_future();
    renderer.post([promise, work = std::move(work)](LiveView& view) {
        Result result;
        view.with_renderer("The audit failed", [&](Renderer& own) { result = work(own); });
        promise->set_value(std::move(result));
    });
    while (future.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
        if (stop.stop_requested()) throw AuditEnded();
    }
    Result result = future.get();
    if (!result) throw AuditEnded();
    return std::move(*result);
}

AuditReport audit_once(RenderThread& renderer, const Settings& settings, const std::stop_token& stop,
                       std::atomic<double>& progress) {
    const auto start = on_render_thread(renderer, stop, [settings](Renderer& own) {
        return std::pair(audit_request(own, settings), own.device().version());
    });
    const AuditRequest& request = start.first;
    const auto tracer = [&](std::span<const shared::RayRecord> rays, std::span<const PlacedPrimitive> skipped) {
        auto trace = [geometry = request.scene.geometry, version = start.second,
                      own_rays = std::vector(rays.begin(), rays.end()),
                      own_skipped = std::vector(skipped.begin(), skipped.end())](Renderer& own) {
            RenderDevice& device = own.device();
            const bool is_current = device.scene().geometry == geometry && device.version() == version;
            return is_current ? tracer_on(device)(own_rays, own_skipped) : std::vector<shared::Hit>();
        };
        std::vector<shared::Hit> hits = on_render_thread(renderer, stop, std::move(trace));
        if (hits.size() != rays.size()) throw AuditOutdated();
        return hits;
    };
    return audit(request, tracer, [&](double fraction) {
        if (stop.stop_requested()) throw AuditEnded();
        progress = fraction;
    });
}

}  // namespace

BackgroundAudit::BackgroundAudit(RenderThread& renderer, Settings settings) {
    std::packaged_task<Outcome(std::stop_token)> task(
        [this, &renderer, own = std::move(settings)](const std::stop_token& stop) -> Outcome {
            for (;;) {
                try {
                    return {audit_once(renderer, own, stop, progress_)};
                } catch (const AuditOutdated&) {
                    progress_ = 0;
                } catch (const AuditEnded&) {
                    return {};
                } catch (const std::exception& error) {
                    return {.error = error.what()};
                }
            }
        });
    outcome_ = task.get_future();
    thread_ = std::jthread(std::move(task));
}

std::optional<BackgroundAudit::Outcome> BackgroundAudit::take_outcome() {
    return is_ready(outcome_) ? std::optional(outcome_.get()) : std::nullopt;
}

}  // namespace gnomon
