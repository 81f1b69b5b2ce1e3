#include "engine/render/tuning/tuning_store.h"

#include <nlohmann/json.hpp>

#include "engine/platform/files.h"
#include "engine/support/files.h"
#include "engine/support/user_folders.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr int format = 1;

/// What is wrong with a store's contents.
class Damage : public Error {
public:
    using Error::Error;
};

/// Names as JSON can hold them, which are the same unless they are not UTF-8.
Json text(const std::string& name) {
    return Json::parse(Json(name).dump(-1, ' ', false, Json::error_handler_t::replace));
}

bool is_for(const Json& entry, const Device& device) {
    return entry.at("device") == text(device.name) && entry.at("driver") == text(device.driver);
}

uint32_t count_in(const Json& value, uint32_t least) {
    if (!value.is_number_unsigned() || value < least || value > UINT32_MAX)
        throw Damage(value.dump() + " is not a count");
    return value;
}

template <class Enum>
Enum named(const Json& value, std::span<const std::string_view> names) {
    const auto found = std::find(names.begin(), names.end(), value.get<std::string>());
    if (found == names.end()) throw Damage(value.dump() + " is not a known choice");
    return static_cast<Enum>(found - names.begin());
}

Tuning tuning_in(const Json& entry) {
    Tuning tuning{.exhaustive_up_to = count_in(entry.value("exhaustive_up_to", Json(0U)), 0)};
    for (const auto& [name, kernel] : entry.at("kernels").get<Json::object_t>()) {
        KernelChoice& choice = tuning.kernels[name];
        if (kernel.contains("group"))
            choice.group = Size{count_in(kernel["group"].at(0), 1), count_in(kernel["group"].at(1), 1)};
        if (kernel.contains("stack")) choice.stack = named<Stack>(kernel["stack"], stack_names);
        if (kernel.contains("walk")) choice.walk = named<Walk>(kernel["walk"], walk_names);
        choice.macros = kernel.value("defines", decltype(choice.macros)());
    }
    return tuning;
}

Json entry_for(const Device& device, const Tuning& tuning) {
    Json kernels = Json::object();
    for (const auto& [name, choice] : tuning.kernels) {
        Json& kernel = kernels[name] = Json::object();
        if (choice.group) kernel["group"] = {choice.group->width, choice.group->height};
        if (choice.stack) kernel["stack"] = name_of(*choice.stack);
        if (choice.walk) kernel["walk"] = name_of(*choice.walk);
        for (const auto& [macro, value] : choice.macros) kernel["defines"][macro] = text(value);
    }
    return {{"device", text(device.name)},
            {"driver", text(device.driver)},
            {"kernels", kernels},
            {"exhaustive_up_to", tuning.exhaustive_up_to}};
}

/// Under a name that no earlier one has.
std::string set_aside(const fs::path& file, std::string_view cause) {
    std::error_code error;
    fs::path aside = file.string() + ".damaged";
    for (int number = 2; fs::exists(aside, error); ++number)
        aside = fmt::format("{}.damaged-{}", file.string(), number);
    fs::rename(file, aside, error);
    if (error) fail("{} is damaged ({}), and cannot be set aside: {}", file.string(), cause, error.message());
    return fmt::format("{} is damaged ({}). It was set aside as {}; tune again to replace it.", file.string(), cause,
                       aside.filename().string());
}

/// A valid store, which is an empty one if the file is missing or damaged. Throws if it must be left alone.
Json read_store(const fs::path& file, std::string& warning) {
    std::error_code ignored;
    if (fs::exists(file, ignored)) {
        const std::string bytes = read_file(file);
        try {
            Json store = Json::parse(bytes);
            if (count_in(store.at("format"), 1) > format)
                fail("{} is from a newer Gnomon, so it is left alone", file.string());
            for (const Json& entry : store.at("devices").get<Json::array_t>()) {
                if (!entry.at("device").is_string() || !entry.at("driver").is_string())
                    throw Damage("a device has no name");
                tuning_in(entry);
            }
            return store;
        } catch (const Json::exception& error) {
            const std::string_view message = error.what();
            warning = set_aside(file, message.substr(message.find("] ") + 2));
        } catch (const Damage& error) {
            warning = set_aside(file, error.what());
        }
    }
    return {{"format", format}, {"devices", Json::array()}};
}

}  // namespace

fs::path tuning_file() {
    return config_folder() / "tuning.json";
}

StoredTuning load_tuning(const Device& device) {
    StoredTuning stored;
    try {
        const platform::FolderLock lock(tuning_file().parent_path());
        const Json store = read_store(tuning_file(), stored.warning);
        for (const Json& entry : store["devices"]) {
            if (is_for(entry, device)) stored.tuning = tuning_in(entry);
        }
    } catch (const Error& error) {
        stored.warning = error.what();
    }
    return stored;
}

std::string save_tuning(const Device& device, const Tuning& tuning) {
    const fs::path file = tuning_file();
    std::error_code error;
    fs::create_directories(file.parent_path(), error);
    if (error) fail("cannot write {}: {}", file.string(), error.message());
    const platform::FolderLock lock(file.parent_path());
    std::string warning;
    Json store = read_store(file, warning);
    auto& entries = store["devices"].get_ref<Json::array_t&>();
    std::erase_if(entries, [&](const Json& entry) { return is_for(entry, device); });
    if (tuning != Tuning{}) entries.push_back(entry_for(device, tuning));
    write_file(file, store.dump(2) + '\n');
    return warning;
}

}  // namespace gnomon
