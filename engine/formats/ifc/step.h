#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/support/error.h"

/// The Industry Foundation Classes, as text of ISO 10303-21 (STEP).
namespace gnomon::ifc {

class StepFile;

/// An entity, a list, or a single value. A reference stands for the entity that it names. If the file lacks that, the
/// value has no type, and reading its attributes throws.
class Value {
public:
    Value() = default;
    /// `owner` is the ID of the entity whose text this is.
    Value(const StepFile& file, std::string_view text, uint64_t owner);

    /// False for `$`, for `*`, and for an item past the end of a list.
    explicit operator bool() const { return !text_.empty() && text_ != "$" && text_ != "*"; }
    bool is_entity() const { return is_entity_; }
    bool is_list() const { return text_.starts_with('('); }
    uint64_t id() const { return id_; }
    /// Such as IFCWALL.
    std::string_view type() const;
    std::string_view text() const { return text_; }

    /// A list's items, or an entity's attributes.
    std::vector<Value> items() const;
    Value operator[](size_t index) const;

    std::optional<double> optional_number() const;
    double number() const;
    double number_or(double otherwise) const { return *this ? number() : otherwise; }
    /// Converts a 1-based index to a 0-based one, and checks that it is below `count`.
    size_t index(size_t count) const;
    /// The string in UTF-8, or an empty one if the value is not a string.
    std::string string() const;

    template <class... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
        fail("entity #{}: {}", id_, fmt::format(format, std::forward<Args>(args)...));
    }

private:
    std::string_view inside() const;

    const StepFile* file_ = nullptr;
    std::string_view text_;
    uint64_t id_ = 0;
    bool is_entity_ = false;
};

class StepFile {
public:
    explicit StepFile(std::string_view text);
    StepFile(const StepFile&) = delete;
    StepFile& operator=(const StepFile&) = delete;

    /// Such as IFC2X3.
    const std::string& schema() const { return schema_; }
    /// The entities whose first attribute is a string, as a GlobalId is, in the file's order.
    const std::vector<Value>& identified() const { return identified_; }
    /// The entities of one type, in the file's order.
    const std::vector<Value>& all(std::string_view type) const;

private:
    friend Value;

    void add_statement(std::string_view statement);

    /// The file without blanks and comments, and in capitals, except within strings.
    std::string text_;
    std::string schema_;
    std::unordered_map<uint64_t, std::string_view> texts_;
    std::vector<Value> identified_;
    std::unordered_map<std::string_view, std::vector<Value>> by_type_;
};

}  // namespace gnomon::ifc
