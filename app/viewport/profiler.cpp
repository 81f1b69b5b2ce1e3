#include "app/viewport/profiler.h"

#include <thread>

#include "engine/render/profile/profiler.h"
#include "engine/render/tuning/frame_timer.h"

namespace gnomon {

bool Profiler::step(const ViewRequest& request) {
    if (!request.profile.is_on) {
        query_.reset();
        status_.profile.reset();
        return false;
    }
    Query query{request.profile, request.settings, request.picture, renderer_.device().tree_version()};
    query.settings.launch = status_.launch;
    // A profile that has the steps also serves a request for none.
    Query with_steps = query;
    with_steps.request.counts_steps = true;
    if (query != query_ && with_steps != query_) {
        query_ = std::move(query);
        is_measured_ = false;
        since_change_ = {};
    }
    if (is_measured_) return false;

    constexpr double quick_ms = 50;
    constexpr double rest_ms = 250;
    const bool is_drawn = status_.frame.size == request.picture;
    status_.profile.reset();
    if (status_.sweep_progress) return false;
    if (!is_drawn || (last_ms_ > quick_ms && since_change_.ms() < rest_ms)) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        // The picture's own work brings the next step, unless it has failed.
        return is_drawn;
    }
    is_measured_ = true;  // even if it throws
    const Stopwatch watch;
    status_.profile = std::make_shared<ProfileResult>(measure(*query_));
    last_ms_ = watch.ms();
    return false;
}

ProfileResult Profiler::measure(const Query& query) {
    FrameTimer timer(renderer_, query.settings);
    const LaunchSettings& launch = query.settings.launch;
    const std::vector<PassReport> passes = timer.passes(launch, query.picture);
    const std::string& kernel = query.request.kernel;
    const std::string name = kernel.empty() && !status_.running.empty() ? status_.running.front().name : kernel;
    ProfileResult result{{.kernel = name}, {}, "Only the kernels that draw the shaded view can be measured."};
    const PassReport* pass = find_named(passes, &PassReport::name, name);
    if (pass == nullptr || refusal_among(passes) != nullptr) return result;

    constexpr double slow_frame_ms = 400;
    const ProfileOptions options{status_.frame.frame_ms > slow_frame_ms ? 1U : 3U, query.request.counts_steps};
    const auto draw = [&] { timer.time(launch, query.picture); };
    result.profile = profile_pass(renderer_.device(), *pass, query.picture, draw, options);
    result.reasons = reasons_for(*pass, renderer_.device().compute().context.device(), &result.profile);
    result.error = result.profile.failure;
    if (result.error.empty() && result.profile.groups.empty()) result.error = "This frame gives the kernel no work.";
    return result;
}

}  // namespace gnomon
