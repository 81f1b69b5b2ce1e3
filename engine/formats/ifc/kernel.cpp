#include "engine/formats/ifc/kernel.h"

#include "engine/platform/process.h"

namespace gnomon::ifc {

const Kernel& kernel() {
    static const platform::Library library(platform::module_name("gnomon_occt"));
    static const auto* const loaded = library.find<const Kernel*>("gnomon_kernel");
    if (loaded == nullptr)
        throw MissingKernel("its solids need Open CASCADE, which cannot be loaded: " + library.failure());
    return *loaded;
}

}  // namespace gnomon::ifc
