#version 330 core

// One triangle that covers the viewport.
void main() {
    gl_Position = vec4(2 * ivec2((gl_VertexID & 1) * 2, gl_VertexID & 2) - 1, 0.0, 1.0);
}
