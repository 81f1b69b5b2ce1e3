#include "tests/layer/control.h"

#include <cstdlib>
#include <fstream>

namespace gnomon::test {
namespace {

// This runs before main, since the ICD loader reads OPENCL_LAYERS only once.
[[maybe_unused]] const int announced = setenv("OPENCL_LAYERS", GNOMON_LAYER_FILE, 1);

}  // namespace

Layer::Layer(std::initializer_list<std::pair<const char*, std::string>> settings) {
    set("LOG", folder_ / "log");
    for (const auto& [name, value] : settings) set(name, value);
}

Layer::~Layer() {
    for (const std::string& variable : variables_) unsetenv(variable.c_str());
}

void Layer::set(const std::string& name, const std::string& value) {
    const std::string variable = "GNOMON_LAYER_" + name;
    variables_.insert(variable);
    setenv(variable.c_str(), value.c_str(), 1);
}

std::vector<std::string> Layer::log(std::string_view start) const {
    std::vector<std::string> lines;
    std::ifstream file(folder_ / "log");
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(start)) lines.push_back(line);
    }
    return lines;
}

}  // namespace gnomon::test
