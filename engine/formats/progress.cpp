#include "engine/formats/progress.h"

#include <algorithm>
#include <mutex>

namespace gnomon {

struct Progress::Listener {
    LoadHook hook;
    std::mutex mutex;
    double reached = 0;
};

Progress::Progress(const LoadHook& hook) {
    if (!hook) return;
    listener_ = std::make_shared<Listener>();
    listener_->hook = hook;
}

Progress Progress::slice(double from, double to) const {
    Progress part = *this;
    part.start_ = start_ + from * length_;
    part.length_ = (to - from) * length_;
    return part;
}

void Progress::report(double fraction, std::string_view stage) const {
    if (!listener_) return;
    const std::scoped_lock lock(listener_->mutex);
    listener_->reached = std::clamp(start_ + fraction * length_, listener_->reached, 1.0);
    if (!listener_->hook(listener_->reached, stage)) throw LoadCancelled();
}

}  // namespace gnomon
