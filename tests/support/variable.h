#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace gnomon::test {

/// Sets an environment variable while this object lives.
class Variable {
public:
    Variable(const char* name, const std::string& value) : name_(name) {
        if (const char* earlier = std::getenv(name)) earlier_ = earlier;
        setenv(name, value.c_str(), 1);
    }
    ~Variable() { earlier_ ? setenv(name_, earlier_->c_str(), 1) : unsetenv(name_); }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;

private:
    const char* name_;
    std::optional<std::string> earlier_;
};

}  // namespace gnomon::test
