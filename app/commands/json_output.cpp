#include "app/commands/json_output.h"

#include <nlohmann/json.hpp>

namespace gnomon {

Json::Json(double value) : text_(nlohmann::json(value).dump()) {}

Json::Json(std::string_view text)
    : text_(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

Json Json::object(const Fields& fields) {
    std::string members;
    for (const auto& [key, value] : fields) {
        members += fmt::format("{}{}:{}", members.empty() ? "" : ",", Json(key).text(), value.text());
    }
    Json json;
    json.text_ = '{' + members + '}';
    return json;
}

void print_json(const Json::Fields& fields) {
    fmt::print("{}\n", Json::object(fields).text());
}

}  // namespace gnomon
