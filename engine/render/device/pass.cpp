#include "engine/render/device/pass.h"

#include <map>
#include <mutex>

#include "engine/support/error.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

struct PassTable {
    std::mutex mutex;
    std::map<std::string_view, Pass> rows;
};

PassTable& pass_table() {
    static PassTable table;
    return table;
}

}  // namespace

const Pass& add_pass(Pass pass) {
    PassTable& table = pass_table();
    const std::lock_guard lock(table.mutex);
    if (table.rows.contains(pass.name()))
        fail("there is already a pass called {}; give the kernel another name", pass.name());
    for (std::string_view* text : {&pass.kernel.file, &pass.kernel.function, &pass.help}) *text = interned(*text);
    return table.rows.emplace(pass.name(), pass).first->second;
}

const Pass* find_pass(std::string_view name) {
    PassTable& table = pass_table();
    const std::lock_guard lock(table.mutex);
    const auto found = table.rows.find(name);
    return found == table.rows.end() ? nullptr : &found->second;
}

}  // namespace gnomon
