#include "tests/render/embree.h"
#include "tests/windows/skip.h"

namespace gnomon::test {

struct Embree::Handles {};

Embree::Embree(const Scene& /*scene*/) {
    skip_test("Embree is not built for Windows");
}

Embree::~Embree() = default;

shared::Hit Embree::trace(const shared::RayRecord& /*ray*/) const {
    std::terminate();
}

}  // namespace gnomon::test
