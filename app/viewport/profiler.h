#pragma once

#include "app/viewport/request.h"
#include "app/viewport/status.h"
#include "engine/render/integrators/renderer.h"
#include "engine/support/stopwatch.h"

namespace gnomon {

/// Keeps the profile of the chosen kernel in step with the requests. It does nothing while that is switched off.
class Profiler {
public:
    /// Both must outlive it.
    Profiler(Renderer& renderer, ViewStatus& status) : renderer_(renderer), status_(status) {}

    /// Measures if something has changed. Where that takes long, it first waits for the changes to end, and returns
    /// true meanwhile.
    bool step(const ViewRequest& request);

private:
    struct Query {
        ProfileRequest request;
        Settings settings;
        Size picture;
        uint64_t tree_version = 0;

        bool operator==(const Query&) const = default;
    };

    ProfileResult measure(const Query& query);

    Renderer& renderer_;
    ViewStatus& status_;
    std::optional<Query> query_;
    bool is_measured_ = false;
    Stopwatch since_change_;
    double last_ms_ = HUGE_VAL;  ///< that the last measurement took
};

}  // namespace gnomon
