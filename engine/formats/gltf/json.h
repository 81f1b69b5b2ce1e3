#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "engine/scene/math.h"
#include "engine/support/error.h"

namespace gnomon::gltf {

/// A value, perhaps an absent one, that knows its place in the file, such as "meshes[2].primitives[0].indices".
/// Reading it as the wrong type throws an error that names the place. Members of an absent value are absent.
class Json {
public:
    static Json parse(std::string_view text);

    explicit operator bool() const { return value_ != nullptr; }
    const std::string& place() const { return place_; }

    Json operator[](std::string_view key) const;
    Json extension(std::string_view name) const { return (*this)["extensions"][name]; }
    /// The length of an array, or 0 if the value is absent.
    size_t size() const;
    Json at(size_t index) const;
    std::vector<Json> items() const;

    bool is_number() const;
    double number() const;
    double number(double fallback) const { return *this ? number() : fallback; }
    float factor(float fallback) const;
    /// A non-negative integer, small enough that sums of a few of them, and products with a stride, cannot overflow.
    size_t whole() const;
    size_t whole(size_t fallback) const { return *this ? whole() : fallback; }
    /// This value as an index into `list`.
    size_t index_into(const Json& list) const;
    bool flag(bool fallback) const;
    /// The string, or an empty one if the value is absent.
    std::string_view text() const;

    template <int Length>
    glm::vec<Length, double> vector(glm::vec<Length, double> fallback) const {
        if (*this && size() < Length) refuse("expected {} numbers", Length);
        for (int index = 0; *this && index < Length; ++index) fallback[index] = at(index).number();
        return fallback;
    }

    template <class... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
        fail("{}: {}", place_.empty() ? "the JSON" : place_, fmt::format(format, std::forward<Args>(args)...));
    }

private:
    Json(std::shared_ptr<const nlohmann::json> value, std::string place);
    Json child(const nlohmann::json* value, std::string place) const;
    [[noreturn]] void expected(std::string_view kind) const;

    /// An aliasing pointer, which shares ownership of the whole parsed file.
    std::shared_ptr<const nlohmann::json> value_;
    std::string place_;
};

/// The `name` of an item, or an empty string. A name of the wrong type is not worth refusing a file for.
std::string name_of(const Json& item);

}  // namespace gnomon::gltf
