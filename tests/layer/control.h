#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <vector>

#include "tests/support/scratch.h"

namespace gnomon::test {

/// Drives the layer, in this process and in those that it starts. A program that uses this class has the layer from
/// its first OpenCL call on, and the layer is idle while no `Layer` exists.
class Layer {
public:
    /// Settings are those of layer.h without their prefix, as in {{"SHARING", "1"}}.
    explicit Layer(std::initializer_list<std::pair<const char*, std::string>> settings = {});
    ~Layer();
    Layer(const Layer&) = delete;
    Layer& operator=(const Layer&) = delete;

    /// An empty value turns the setting off.
    void set(const std::string& name, const std::string& value);

    /// The lines of the layer's log that begin with `start`.
    std::vector<std::string> log(std::string_view start = {}) const;

private:
    Scratch folder_;
    std::set<std::string> variables_;
};

}  // namespace gnomon::test
