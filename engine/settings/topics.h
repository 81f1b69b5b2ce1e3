#pragma once

#include <cstdint>

namespace gnomon {

/// Options come in topics, and each command takes some topics.
namespace topic {
enum : uint32_t {
    general = 1U << 0U,
    tracing = 1U << 1U,
    camera = 1U << 2U,
    lights = 1U << 3U,
    picture = 1U << 4U,
    window = 1U << 5U,
    render = 1U << 6U,
    trace = 1U << 7U,
    launch = 1U << 8U,
    tune = 1U << 9U,
    probe = 1U << 10U,
    objects = 1U << 11U,
    bench = 1U << 12U,
    transport = 1U << 13U,
    manual = 1U << 14U,
    pose = 1U << 15U,
    info = 1U << 16U,
    study = 1U << 17U,
    sun = 1U << 18U,
    check = 1U << 19U,
    kernel = 1U << 20U,
};
}

}  // namespace gnomon
