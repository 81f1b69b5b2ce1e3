#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include "engine/platform/process.h"

namespace gnomon::test {

/// Sets an environment variable while this object lives.
class Variable {
public:
    Variable(const char* name, const std::string& value) : name_(name) {
        if (const char* earlier = std::getenv(name)) earlier_ = earlier;
        platform::set_variable(name, value);
    }
    ~Variable() { earlier_ ? platform::set_variable(name_, *earlier_) : platform::unset_variable(name_); }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;

private:
    const char* name_;
    std::optional<std::string> earlier_;
};

}  // namespace gnomon::test
