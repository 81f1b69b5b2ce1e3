#include "tests/layer/control.h"
#include "tests/windows/skip.h"

namespace gnomon::test {

Layer::Layer(std::initializer_list<std::pair<const char*, std::string>> /*settings*/) {
    skip_test("the test layer is a Linux library, which cannot see a Windows program's variables");
}

Layer::~Layer() = default;

void Layer::set(const std::string& /*name*/, const std::string& /*value*/) {
    std::terminate();
}

std::vector<std::string> Layer::log(std::string_view /*start*/) const {
    std::terminate();
}

}  // namespace gnomon::test
