#pragma once

// OpenGL 3.3 core with GL_EXT_memory_object and GL_EXT_memory_object_fd, from either version of glad.
#if GNOMON_GLAD_MAJOR == 2
#include <glad/gl.h>
#else
#include <glad/glad.h>
#endif

namespace gnomon {

/// Loads GL's functions from the current context, before any of them is called. They also serve the contexts that
/// share with that one. Throws if the driver lacks OpenGL 3.3.
void load_gl();

}  // namespace gnomon
