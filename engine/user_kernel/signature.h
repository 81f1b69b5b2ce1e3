#pragma once

#include <set>
#include <vector>

#include "engine/user_kernel/sliders.h"
#include "engine/user_kernel/tokens.h"

namespace gnomon {

enum class ArgumentKind : uint8_t { image, size, sample, local_array, slider, scene };

struct KernelArgument {
    ArgumentKind kind = ArgumentKind::image;
    std::string name;
    std::string type;  ///< without qualifiers, and for a pointer what it points to
};

/// A function's declaration or definition, by the indices of its tokens.
struct FunctionHead {
    size_t name = 0;
    size_t close = 0;  ///< the parenthesis after its parameters
    size_t body = 0;   ///< the opening brace, or the semicolon of a declaration
    bool is_kernel = false;
    size_t end = 0;  ///< the closing brace, or 0 for a declaration
};

/// All functions that are declared at file scope, other than by a macro.
std::vector<FunctionHead> functions_in(const Tokens& tokens);

struct PassedValue {
    std::string_view type;
    std::string_view name;
};

/// Gives the functions of those names a first parameter, and each call of them the variable of the same name. That
/// stands in for a variable at program scope, which OpenCL C 1.2 lacks.
void pass_to_functions(const Tokens& tokens, const std::vector<FunctionHead>& functions,
                       const std::set<std::string_view>& names, PassedValue value, Rewriter& rewriter);

struct Signature {
    std::string name;
    SourceLine where;
    std::vector<KernelArgument> arguments;
    std::vector<Slider> sliders;  ///< in the order of their arguments

    bool takes(ArgumentKind kind) const;
};

/// The one kernel of a file. Throws an `Error` with the line if there is not exactly one, or if it has an argument that
/// Gnomon cannot give.
Signature read_signature(const Tokens& tokens, std::string_view file);

}  // namespace gnomon
