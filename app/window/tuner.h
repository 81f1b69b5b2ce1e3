#pragma once

#include <memory>

#include "app/window/state.h"

namespace gnomon {

/// Runs the Tuning tab's requests on one device. A sweep ends with it.
class Tuner {
public:
    /// Both must outlive it. It puts what is stored for the device to use.
    Tuner(Renderer& renderer, WindowState& state);

    /// Does a little of the sweep, and says whether there is more. If it throws, the sweep is over.
    bool step();

private:
    const Device& device() const;
    void take(TuningRequest request);
    void publish(const Sweep& sweep);
    void store(const Tuning& tuning);
    void warn(const std::string& warning);

    Renderer& renderer_;
    WindowState& state_;
    std::unique_ptr<Sweep> sweep_;
    uint64_t swept_version_ = 0;
    bool stores_winners_ = false;
};

}  // namespace gnomon
