#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "engine/support/size.h"

namespace gnomon::test {

/// A private X server. While it lives, DISPLAY names it, for this process and for those that it starts.
class VirtualDisplay {
public:
    explicit VirtualDisplay(Size screen = {1280, 800});
    ~VirtualDisplay();
    VirtualDisplay(const VirtualDisplay&) = delete;
    VirtualDisplay& operator=(const VirtualDisplay&) = delete;

    /// Such as ":3".
    const std::string& name() const { return name_; }

private:
    pid_t server_ = -1;
    std::string name_;
    std::optional<std::string> former_name_;
};

}  // namespace gnomon::test
