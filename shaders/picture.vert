#version 330 core

// From (0, 0) at the viewport's top left to (1, 1) at its bottom right.
out vec2 place;

// One triangle that covers the viewport.
void main() {
    place = vec2((gl_VertexID & 1) * 2, gl_VertexID & 2);
    gl_Position = vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0);
}
