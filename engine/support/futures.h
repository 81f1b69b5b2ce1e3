#pragma once

#include <future>

namespace gnomon {

template <class Value>
bool is_ready(const std::future<Value>& future) {
    return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace gnomon
