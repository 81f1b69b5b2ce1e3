#include "app/viewport/frame_history.h"

#include <algorithm>
#include <vector>

#include "engine/support/stopwatch.h"

namespace gnomon {

void FrameHistory::add(Entry entry) {
    if (entries_.size() == capacity) entries_.pop_front();
    entries_.push_back(entry);
    ++count_;
}

double FrameHistory::median_ms(size_t latest) const {
    std::vector<double> times;
    for (size_t i = entries_.size() - std::min(latest, entries_.size()); i < entries_.size(); ++i) {
        if (entries_[i].full_size) times.push_back(entries_[i].ms);
    }
    return median(std::move(times));
}

}  // namespace gnomon
