#include "app/viewport/notices.h"

namespace gnomon {

void Notices::add(Notice notice) {
    std::erase(notices_, notice);
    if (notices_.size() == capacity) notices_.pop_back();
    notices_.insert(notices_.begin(), std::move(notice));
}

void Notices::dismiss(size_t index) {
    notices_.erase(notices_.begin() + static_cast<std::ptrdiff_t>(index));
}

}  // namespace gnomon
