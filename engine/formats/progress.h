#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <string_view>

namespace gnomon {

/// Receives a load's progress, which runs from 0 to 1 and never decreases. Returns false to cancel the load. Calls may
/// come from any thread, but only one at a time.
using LoadHook = std::function<bool(double fraction, std::string_view stage)>;

/// Not an `Error`: there is nothing to tell the user.
class LoadCancelled : public std::exception {
public:
    const char* what() const noexcept override { return "loading was cancelled"; }
};

/// Reports the progress of one step, which covers a subrange of the whole load.
class Progress {
public:
    Progress() = default;
    explicit Progress(const LoadHook& hook);

    /// The part of this step's range between two fractions of it.
    Progress slice(double from, double to) const;
    /// Throws `LoadCancelled` if the hook asks for it.
    void report(double fraction, std::string_view stage) const;

private:
    struct Listener;

    std::shared_ptr<Listener> listener_;
    double start_ = 0;
    double length_ = 1;
};

}  // namespace gnomon
