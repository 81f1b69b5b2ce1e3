#pragma once

#include <cstddef>
#include <functional>

namespace gnomon {

/// Splits the range from 0 to `count` into blocks of size `block`, and runs `work(begin, end)` on them in parallel.
void for_each_block(size_t count, size_t block, const std::function<void(size_t, size_t)>& work);

/// Runs `work(index)` in parallel. It suits many small pieces of work.
template <class Work>
void for_each_index(size_t count, const Work& work) {
    for_each_block(count, 16'384, [&](size_t begin, size_t end) {
        for (size_t index = begin; index < end; ++index) work(index);
    });
}

}  // namespace gnomon
