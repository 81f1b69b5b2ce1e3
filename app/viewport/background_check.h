#pragma once

#include <future>
#include <thread>

#include "engine/render/check/check.h"

namespace gnomon {

/// Runs `check_kernels` on a thread of its own. Destroying it stops the check.
class BackgroundCheck {
public:
    explicit BackgroundCheck(CheckRequest request) {
        std::packaged_task<CheckReport(std::stop_token)> task(
            [request = std::move(request)](const std::stop_token& stop) {
                try {
                    return check_kernels(request, stop);
                } catch (const std::exception& error) {
                    return CheckReport{.note = fmt::format("The check could not run: {}", error.what())};
                }
            });
        report_ = task.get_future();
        thread_ = std::jthread(std::move(task));
    }

    /// Empty while the check runs. Once it has given the report, do not call it again.
    std::optional<CheckReport> take_report() {
        if (report_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
        return report_.get();
    }

private:
    std::future<CheckReport> report_;
    std::jthread thread_;
};

}  // namespace gnomon
