#include "engine/formats/parallel.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace gnomon {

void for_each_block(size_t count, size_t block, const std::function<void(size_t, size_t)>& work) {
    tbb::parallel_for(size_t{0}, count, block, [&](size_t begin) { work(begin, std::min(begin + block, count)); });
}

}  // namespace gnomon
