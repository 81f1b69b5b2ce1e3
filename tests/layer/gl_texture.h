#pragma once

#include "tests/layer/layer.h"

namespace gnomon::layer {

/// The GLX or EGL context of the calling thread, and its display.
struct CurrentGl {
    cl_context_properties context = 0;
    cl_context_properties display_key = 0;
    cl_context_properties display = 0;
};

CurrentGl current_gl();

/// Whether drivers would find the functions of GL and of that kind of display.
bool finds_gl(cl_context_properties display_key);

/// clCreateFromGLTexture, for a context that was made from `gl_context`.
cl_mem share_texture(cl_context context, cl_context_properties gl_context, cl_mem_flags flags, cl_GLuint name,
                     cl_int* report);

}  // namespace gnomon::layer
