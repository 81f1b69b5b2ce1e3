#pragma once

#include <future>

namespace gnomon {

template <class Future>
bool is_ready(const Future& future) {
    return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace gnomon
