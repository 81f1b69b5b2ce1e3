#include "engine/formats/gltf/json.h"

#include <nlohmann/json.hpp>

#include "engine/formats/limits.h"
#include "engine/support/encoding.h"

namespace gnomon::gltf {
namespace {

void require_shallow(std::string_view text) {
    size_t depth = 0;
    bool in_string = false;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') in_string = !in_string;
        if (in_string) {
            at += c == '\\' ? 1 : 0;
        } else if ((c == '[' || c == '{') && ++depth > limits::nesting) {
            fail("byte {} of the JSON: it is nested more than {} deep", at, limits::nesting);
        } else if ((c == ']' || c == '}') && depth > 0) {
            --depth;
        }
    }
}

}  // namespace

Json::Json(std::shared_ptr<const nlohmann::json> value, std::string place)
    : value_(std::move(value)), place_(std::move(place)) {}

Json Json::parse(std::string_view text) {
    std::string storage;
    text = decode_text(text, storage);
    require_shallow(text);
    try {
        return {std::make_shared<nlohmann::json>(nlohmann::json::parse(text, nullptr, true, true)), ""};
    } catch (const nlohmann::json::exception& error) {
        // Remove the library's own tag from the message, and its echo of a token, which may be megabytes of base64.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(' ') + 1);
        fail("it is not valid JSON: {}", readable(cause.substr(0, cause.find("; last read")).substr(0, 200)));
    }
}

Json Json::child(const nlohmann::json* value, std::string place) const {
    if (value == nullptr || value->is_null()) return {nullptr, std::move(place)};
    return {{value_, value}, std::move(place)};
}

void Json::expected(std::string_view kind) const {
    if (!value_) refuse("it is missing");
    const std::string found = value_->is_number() ? value_->dump() : fmt::format("a JSON {}", value_->type_name());
    refuse("expected {}, but found {}", kind, found);
}

Json Json::operator[](std::string_view key) const {
    std::string place = place_.empty() ? std::string(key) : fmt::format("{}.{}", place_, key);
    if (!value_) return child(nullptr, std::move(place));
    if (!value_->is_object()) expected("an object");
    const auto member = value_->find(std::string(key));
    return child(member == value_->end() ? nullptr : &*member, std::move(place));
}

size_t Json::size() const {
    if (value_ && !value_->is_array()) expected("an array");
    return value_ ? value_->size() : 0;
}

Json Json::at(size_t index) const {
    return child(index < size() ? &(*value_)[index] : nullptr, fmt::format("{}[{}]", place_, index));
}

std::vector<Json> Json::items() const {
    std::vector<Json> list;
    for (size_t index = 0; index < size(); ++index) list.push_back(at(index));
    return list;
}

bool Json::is_number() const {
    return *this && value_->is_number();
}

double Json::number() const {
    if (!value_ || !value_->is_number()) expected("a number");
    return value_->get<double>();
}

float Json::factor(float fallback) const {
    return static_cast<float>(std::clamp(number(fallback), -1e30, 1e30));
}

size_t Json::whole() const {
    const double value = number();
    if (value < 0 || value > 1e14 || value != std::floor(value)) expected("a count or an index");
    return static_cast<size_t>(value);
}

size_t Json::index_into(const Json& list) const {
    if (whole() >= list.size()) refuse("the index {} is out of range: {} has {}", whole(), list.place_, list.size());
    return whole();
}

bool Json::flag(bool fallback) const {
    if (value_ && !value_->is_boolean()) expected("true or false");
    return value_ ? value_->get<bool>() : fallback;
}

std::string_view Json::text() const {
    if (value_ && !value_->is_string()) expected("a string");
    return value_ ? value_->get_ref<const std::string&>() : std::string_view();
}

std::string name_of(const Json& item) {
    try {
        return std::string(item["name"].text());
    } catch (const Error&) {
        return {};
    }
}

}  // namespace gnomon::gltf
