#pragma once

#include <memory>

#include "tests/render/rig.h"

namespace gnomon::test {

/// An independent tracer for a scene's triangles.
class Embree {
public:
    explicit Embree(const Scene& scene);
    ~Embree();

    shared::Hit trace(const shared::RayRecord& ray) const;

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

}  // namespace gnomon::test
