#pragma once

#include <map>
#include <string>
#include <vector>

namespace gnomon {

/// A value for each of some of the user's macros.
using Macros = std::map<std::string, std::string>;

/// All the user's macros, each with the values that it may take. The first holds unless a kernel is given another.
using MacroChoices = std::map<std::string, std::vector<std::string>>;

/// Parses "NAME=VALUE" or "NAME=A,B,C". A comma between brackets is part of a value. Throws an `Error` that says what
/// is wrong.
void add_macro(std::string_view definition, MacroChoices& choices);

/// Whether a kernel's text has that name in it, as a whole word.
bool mentions(std::string_view source, std::string_view name);

/// The text with those macros defined before it. Throws an `Error` if it would overrule one.
std::string with_macros(const Macros& macros, std::string_view file, const std::string& source);

/// Such as "A=1 B=2".
std::string macros_text(const Macros& macros);

}  // namespace gnomon
